"""Text that the engine owns but does not translate."""


def gettext_noop(message: str) -> str:
    """Mark a message for the catalogue. Whoever shows it translates it."""
    return message


def pgettext_noop(context: str, message: str) -> str:
    """The same, for English words that another language tells apart."""
    return message
