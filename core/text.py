"""What people type."""

import unicodedata

_JOINERS = "\u200c\u200d"  # Invisible, but part of emoji and of Persian and Indic spelling.


def tidy(name: str) -> str:
    """Trim a name, and drop characters that are invisible or turn the text around it."""
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    visible = "".join(char for char in spaced if char.isprintable() or char in _JOINERS)
    return " ".join(visible.split()).strip(_JOINERS + " ")
