"""Why the engine said no."""


class YatzyError(Exception):
    """Carries its message as a template and values, so that a site can translate it."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template % values)
        self.template = template
        self.values = values


class IllegalMove(YatzyError):
    """The move is well formed, but the rules forbid it here."""


class NotYourTurn(IllegalMove):
    """The move belongs to another seat."""


class BadSetup(YatzyError):
    """House rules or an opening that no game can have."""


class BadRecord(YatzyError):
    """A game record is malformed, or does not replay to what it claims."""
