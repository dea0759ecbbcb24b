"""The names that people may go by."""

import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

MAX_NAME_LENGTH = 20
BOT_NAMES = ("Hops", "Waddle", "Pebble")
_JOINERS = "\u200c\u200d"  # Invisible, but part of emoji and of Persian and Indic spelling.


def tidy(name: str) -> str:
    """Trim a name, and drop characters that are invisible or turn the text around it."""
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    visible = "".join(char for char in spaced if char.isprintable() or char in _JOINERS)
    return " ".join(visible.split()).strip(_JOINERS + " ")


def poses_as_bot(name: str) -> bool:
    letters = "".join(filter(str.isalpha, unicodedata.normalize("NFKD", name).casefold()))
    return letters in {bot.casefold() for bot in BOT_NAMES}


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        too_long = _("A name can have at most %(limit_value)d characters.")
        super().__init__(
            max_length=MAX_NAME_LENGTH,
            required=False,
            error_messages={"max_length": too_long},
            **options,
        )

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")

    def validate(self, value: str) -> None:
        if poses_as_bot(value):
            raise forms.ValidationError(_("That name belongs to a bot. Please pick another."))
