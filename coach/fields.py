"""The parts of a position, read the ways that people type them."""

import re
import unicodedata
from typing import Any

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from yatzy.boxes import Dice
from yatzy.rules import RULES, Rules

MOST_CHARACTERS = 1000
_QUOTED_CHARACTERS = 24


class TypedField(forms.Field):
    """Trimmed and in lower case, with wide digits and the like made plain."""

    def to_python(self, value: Any) -> Any:
        if len(value or "") > MOST_CHARACTERS:
            problem = _("No part of a position is longer than %(most)d characters.")
            raise forms.ValidationError(problem % {"most": MOST_CHARACTERS})
        text = unicodedata.normalize("NFKC", value or "").strip().lower()
        return self.read(text) if text else None

    def read(self, text: str) -> Any:
        raise NotImplementedError


class RulesField(TypedField):
    def read(self, text: str) -> Rules:
        if text not in RULES:
            problem = _("There is no sheet called “%(text)s”. The sheets are %(keys)s.")
            raise forms.ValidationError(problem % {"text": quoted(text), "keys": ", ".join(RULES)})
        return RULES[text]


class DiceField(TypedField):
    def read(self, text: str) -> Dice:
        parts = re.split(r"[\s,]+|(?<=\d)-(?=\d)", text.strip(", "))
        faces = list(parts[0]) if len(parts) == 1 else parts
        for face in faces:
            if not re.fullmatch("[1-6]", face):
                problem = _("A die shows 1 to 6, not “%(text)s”. Type the dice like 11666.")
                raise forms.ValidationError(problem % {"text": quoted(face)})
        return tuple(map(int, faces))


class CountField(TypedField):
    def read(self, text: str) -> int:
        if not re.fullmatch("[0-9]{1,9}", text):
            problem = _("%(field)s must be a small whole number, 0 or more, not “%(text)s”.")
            raise forms.ValidationError(problem % {"field": self.label, "text": quoted(text)})
        return int(text)


class FilledBoxesField(TypedField):
    def read(self, text: str) -> dict[str, int]:
        filled: dict[str, int] = {}
        for entry in filter(None, map(str.strip, text.split(","))):
            match = re.fullmatch(r"(\w+)\s*:\s*([0-9]{1,9})", entry)
            if not match:
                problem = _("Write a filled box with its points, like ones:3, not “%(text)s”.")
                raise forms.ValidationError(problem % {"text": quoted(entry)})
            if match[1] in filled:
                problem = _("The box “%(text)s” is given twice.")
                raise forms.ValidationError(problem % {"text": quoted(match[1])})
            filled[match[1]] = int(match[2])
        return filled


def quoted(text: str) -> str:
    """Short and printable, to stand in a message."""
    printable = "".join(letter if letter.isprintable() else "?" for letter in text)
    return Truncator(printable).chars(_QUOTED_CHARACTERS)
