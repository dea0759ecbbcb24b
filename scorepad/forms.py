"""The pad's forms. They check shape; `yatzy.pad` checks the rules."""

import re
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.names import NameField
from games.forms.fields import rules_field
from yatzy.boxes import Dice
from yatzy.pad import MAX_PLAYERS, Pad

_LARGEST_NUMBER = 9999


@dataclass(frozen=True, slots=True)
class Draft:
    """An entry that is being made."""

    player: int
    box: str
    """Empty while the dice come first."""
    dice: Dice
    throws: int | None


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
            widget = forms.TextInput({"placeholder": label, "autocapitalize": "words"})
            self.fields[key] = NameField(label=label, widget=widget)

    @staticmethod
    def initial_for(names: list[str]) -> dict[str, str]:
        return {f"name_{number}": name for number, name in enumerate(names, 1)}

    @property
    def name_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in self._names]

    @property
    def names(self) -> list[str]:
        return [self.cleaned_data.get(key, "") for key in self._names]


class NewPadForm(NamesForm):
    rules = rules_field()

    def clean(self) -> None:
        if not any(self.names) and not self.errors:
            raise forms.ValidationError(_("Write at least one name."))


class VersionForm(forms.Form):
    version = _number(_("A change must carry the pad’s version, as a whole number."), required=True)


class EntryForm(forms.Form):
    cell = forms.CharField(error_messages={"required": _("Choose a box.")})
    dice = forms.CharField(required=False)
    throws = _number(_("Give the throws as a small whole number."), most=_LARGEST_NUMBER)
    points = _number(_("Give the score as a small whole number."), most=_LARGEST_NUMBER)

    def __init__(self, data: Any, pad: Pad) -> None:
        super().__init__(data)
        self.pad = pad

    def clean_cell(self) -> tuple[int, str]:
        player, _colon, box = self.cleaned_data["cell"].lower().partition(":")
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
        player, box = self.cleaned_data["cell"]
        return Draft(player, box, self.cleaned_data["dice"], self.cleaned_data["throws"])
