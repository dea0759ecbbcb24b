"""The names that people may go by."""

import re
import unicodedata
from string import digits
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.forms import LineField
from core.text import tidy

MAX_NAME_LENGTH = 20
BOT_NAMES = ("Hops", "Waddle", "Pebble", "Splosh", "Dapple")
# Letters and marks that print as nothing: fillers and variation selectors.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
_CONFUSABLE_ALPHABETS = {"LATIN", "CYRILLIC", "GREEK"}
# The Cyrillic and Greek letters that can spell a bot's name, and I for l.
_LOOK_ALIKE_LETTERS = str.maketrans(
    "\u0430\u0432\u0435\u043d\u043e\u0440\u0442\u0455\u0501\u051d\u04bb\u04cf"
    "\u03b1\u03b2\u03b5\u03b7\u03bf\u03c1\u03c4i",
    "abehoptsdwhlabehoptl",
)
_WITHOUT_DIGITS = str.maketrans("", "", digits)
_DIGITS_AS_LETTERS = str.maketrans("0134578", "oleastb")
_TITLES = "(the|real|easy|medium|hard|champion|bot)*"
_BOT = re.compile(
    f"{_TITLES}({'|'.join(BOT_NAMES)}|bot){_TITLES}".casefold().translate(_LOOK_ALIKE_LETTERS)
)


def name_key(name: str) -> str:
    """Equal for names that differ only in case, in width or in what can't be seen."""
    folded = unicodedata.normalize("NFKC", _BLANKS.sub("", tidy(name))).casefold()
    return unicodedata.normalize("NFKC", folded)


def look_of(name: str) -> str:
    """Equal for names that a reader would take for each other, such as Anna in two alphabets."""
    return name_key(name).translate(_LOOK_ALIKE_LETTERS)


def poses_as_bot(name: str) -> bool:
    """Hops, H0ps, Hops2 and HardHops_bot do. Hopscotch and Bishops don't."""
    plain = unicodedata.normalize("NFKD", name_key(name)[: 2 * MAX_NAME_LENGTH])
    spelling = "".join(filter(str.isalnum, plain)).translate(_LOOK_ALIKE_LETTERS)
    readings = (spelling, spelling.strip(digits), spelling.rstrip(digits))
    return any(
        _BOT.fullmatch(reading.translate(treat_digits))
        for reading in readings
        for treat_digits in (_WITHOUT_DIGITS, _DIGITS_AS_LETTERS)
    )


def validate_not_a_bot(name: str) -> None:
    if poses_as_bot(name):
        raise forms.ValidationError(_("That name belongs to a bot. Please pick another."))


def validate_member_name(name: str) -> None:
    """A member's name is also part of an address, and must not be mistaken for an email."""
    allowed = all(unicodedata.category(char)[0] in "LMN" or char in "._-" for char in name)
    if not allowed or _BLANKS.search(name) or not any(map(str.isalnum, name)):
        raise forms.ValidationError(
            _("Use letters and digits. Instead of a space you can use . _ or -.")
        )
    alphabets = {unicodedata.name(char, "").partition(" ")[0] for char in name_key(name)}
    if len(alphabets & _CONFUSABLE_ALPHABETS) > 1:
        raise forms.ValidationError(_("Please write your name in one alphabet."))
    validate_not_a_bot(name)


class AnyNameField(LineField):
    """For where no bot plays, such as on a score pad."""

    def __init__(self, *, required: bool = False, **options: Any) -> None:
        too_long = _("A name can have at most %(limit_value)d characters.")
        super().__init__(
            max_length=MAX_NAME_LENGTH,
            required=required,
            error_messages={"max_length": too_long},
            **options,
        )


class NameField(AnyNameField):
    def validate(self, value: str) -> None:
        super().validate(value)
        validate_not_a_bot(value)


def seat_name_input(placeholder: str = "") -> forms.TextInput:
    """For someone at the visitor's own table. `offer_people` lists those whom it suggests."""
    attributes = {"placeholder": placeholder or False, "autocapitalize": "words", "list": "people"}
    return forms.TextInput(attributes)
