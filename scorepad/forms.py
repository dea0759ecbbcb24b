"""The pad's forms. They check shape; `yatzy.pad` checks the rules."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.names import AnyNameField, seat_name_input
from houses.fields import ChoosesRules
from yatzy.boxes import Dice
from yatzy.pad import MAX_PLAYERS, Pad, Score

_LARGEST_NUMBER = 9999


@dataclass(frozen=True, slots=True)
class Draft:
    """An entry that is being made."""

    player: int
    box: str
    """Empty while the dice come first."""
    dice: Dice = ()
    throws: int | None = None
    to: tuple[int, str] | None = None
    """Where the entry is being moved. The box is empty until one is chosen."""

    @property
    def cell(self) -> str:
        return f"{self.player}:{self.box}"

    @property
    def query(self) -> str:
        """With it, the pad's address shows this draft."""
        to = self.to and f"{self.to[0]}:{self.to[1]}"
        fields = {"cell": self.cell, "dice": digits(self.dice), "throws": self.throws, "to": to}
        return urlencode({name: value for name, value in fields.items() if value})


def digits(dice: Dice) -> str:
    return "".join(map(str, dice))


def _number(
    problem: StrOrPromise, *, required: bool = False, most: int | None = None
) -> forms.Field:
    messages = dict.fromkeys(["required", "invalid", "min_value", "max_value"], problem)
    return forms.IntegerField(
        min_value=0, max_value=most, required=required, error_messages=messages
    )


class NamesForm(forms.Form):
    def __init__(self, data: Any = None, *, count: int = MAX_PLAYERS, **options: Any) -> None:
        super().__init__(data, **options)
        self._names = [f"name_{number}" for number in range(1, count + 1)]
        for number, key in enumerate(self._names, 1):
            label = gettext("Player %(number)d") % {"number": number}
            self.fields[key] = AnyNameField(label=label, widget=seat_name_input(label))

    @staticmethod
    def initial_for(names: list[str]) -> dict[str, str]:
        return {f"name_{number}": name for number, name in enumerate(names, 1)}

    @property
    def name_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in self._names]

    @property
    def names(self) -> list[str]:
        return [self.cleaned_data.get(key, "") for key in self._names]


class NewPadForm(ChoosesRules, NamesForm):
    def clean(self) -> None:
        if not any(self.names) and not self.errors:
            raise forms.ValidationError(_("Write at least one name."))


class PlayersForm(NamesForm):
    """Each of its buttons also saves what has been typed."""

    joiner = AnyNameField(label=_("Someone joins"), widget=seat_name_input())

    def __init__(self, data: Any, names: list[str], **options: Any) -> None:
        options.setdefault("initial", self.initial_for(names))
        super().__init__(data, count=len(names), **options)
        for field in self.name_fields:
            field.field.show_hidden_initial = True
        problem = _("This pad has no such player.")
        for button in ("up", "leave", "back"):
            self.fields[button] = _number(problem, most=len(names) - 1)

    def clean(self) -> None:
        if sum(self.cleaned_data.get(button) is not None for button in ("up", "leave", "back")) > 1:
            raise forms.ValidationError(_("Make one change at a time."))

    def afresh(self, names: list[str]) -> "PlayersForm":
        """For the players as they sit now, with each edit beside the name that it was made to."""
        edits = {self.data.get(field.html_initial_name): field.data for field in self.name_fields}
        initial = self.initial_for([edits.get(name) or name for name in names])
        return PlayersForm(None, names, initial=initial | {"joiner": self.data.get("joiner")})


class VersionForm(forms.Form):
    version = _number(_("A change must carry the pad’s version, as a whole number."), required=True)


class EntryForm(forms.Form):
    cell = forms.CharField(error_messages={"required": _("Choose a box.")})
    to = forms.CharField(required=False)
    dice = forms.CharField(required=False)
    throws = _number(_("Give the throws as a small whole number."), most=_LARGEST_NUMBER)
    points = _number(_("Give the score as a small whole number."), most=_LARGEST_NUMBER)

    def __init__(self, data: Any, pad: Pad) -> None:
        super().__init__(data)
        self.pad = pad

    def clean_cell(self) -> tuple[int, str]:
        return self._cell(self.cleaned_data["cell"])

    def clean_to(self) -> tuple[int, str] | None:
        return self._cell(self.cleaned_data["to"]) if self.cleaned_data["to"] else None

    def _cell(self, cell: str) -> tuple[int, str]:
        player, _colon, box = cell.lower().partition(":")
        if player not in map(str, range(self.pad.players)):
            raise forms.ValidationError(_("This pad has no such player."))
        if box and box not in self.pad.rules.box_index:
            raise forms.ValidationError(_("This sheet has no such box."))
        return int(player), box

    def clean_dice(self) -> Dice:
        faces, count = re.sub(r"[\s,]", "", self.cleaned_data["dice"]), self.pad.rules.dice
        if not re.fullmatch(f"[1-6]{{0,{count}}}", faces):
            problem = _("This sheet is played with %(count)s dice, from 1 to 6.")
            raise forms.ValidationError(problem % {"count": count})
        return tuple(map(int, faces))

    @property
    def draft(self) -> Draft:
        data = self.cleaned_data
        player, box = data["cell"]
        return Draft(player, box, data["dice"], data["throws"], data["to"])

    @property
    def score(self) -> Score:
        points: int | None = self.cleaned_data["points"]
        return self.draft.dice if points is None else points
