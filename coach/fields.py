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
_PICTURED_DICE = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456")
_COMMAS = str.maketrans(";،、", ",,,")
_AROUND_A_LIST = " ,.()[]{}\"'“”"
_BETWEEN_ENTRIES = re.compile(r",|(?<=[0-9]) (?=[a-z])")
_ENTRY = re.compile(r"([a-z][\w -]*?) ?[:= ] ?([0-9]{1,9})")


class TypedField(forms.Field):
    """Trimmed and in lower case, with the digits and commas of any script made plain."""

    def to_python(self, value: Any) -> Any:
        if len(value or "") > MOST_CHARACTERS:
            problem = _("No part of a position is longer than %(most)d characters.")
            raise forms.ValidationError(problem % {"most": MOST_CHARACTERS})
        text = _plain(value or "")
        return self.read(text) if text else None

    def read(self, text: str) -> Any:
        raise NotImplementedError


class RulesField(TypedField):
    def read(self, text: str) -> Rules:
        key = as_key(text).replace("_", "-")
        if key not in RULES:
            problem = _("There is no sheet called “%(text)s”. The sheets are %(keys)s.")
            raise forms.ValidationError(problem % {"text": quoted(text), "keys": ", ".join(RULES)})
        return RULES[key]


class DiceField(TypedField):
    def read(self, text: str) -> Dice:
        listed = text.translate(_PICTURED_DICE).strip(_AROUND_A_LIST)
        if "," in listed:
            # Between commas 11 could be meant as eleven.
            faces = re.split(r"[ ,]+|(?<=[0-9])-(?=[0-9])", listed)
        else:
            faces = list(re.sub(r"(?<=[0-9]) ?[ ./+|\u2013-] ?(?=[0-9])", "", listed))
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
        for entry in _entries(text):
            match = _ENTRY.fullmatch(entry)
            if not match:
                problem = _("Write a filled box with its points, like ones:3, not “%(text)s”.")
                raise forms.ValidationError(problem % {"text": quoted(entry)})
            if (key := as_key(match[1])) in filled:
                problem = _("The box “%(text)s” is given twice.")
                raise forms.ValidationError(problem % {"text": quoted(key)})
            filled[key] = int(match[2])
        return filled


def readable_boxes(text: str) -> dict[str, int]:
    """All that can be made out, even if `FilledBoxesField` refuses the rest."""
    matches = map(_ENTRY.fullmatch, _entries(_plain(text[:MOST_CHARACTERS])))
    return {as_key(match[1]): int(match[2]) for match in matches if match}


def as_key(name: str) -> str:
    """Full house, full-house and FULL_HOUSE are all full_house."""
    return re.sub(r"[\s_-]+", "_", name.strip().lower())


def quoted(text: str) -> str:
    """Short and printable, to stand in a message."""
    printable = "".join(letter if letter.isprintable() else "?" for letter in text)
    return Truncator(printable).chars(_QUOTED_CHARACTERS)


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).translate(_COMMAS).lower()
    return re.sub(r"\d", lambda digit: str(int(digit[0])), " ".join(text.split()))


def _entries(text: str) -> list[str]:
    return list(filter(None, map(str.strip, _BETWEEN_ENTRIES.split(text.strip(_AROUND_A_LIST)))))
