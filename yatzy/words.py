"""Text that the engine owns but does not translate."""


def gettext_noop(message: str) -> str:
    """Mark a message for the catalogue. Whoever shows it translates it."""
    return message
