"""Reading `rules` with an optional `house`, and offering a player's own sets beside the sheets."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from accounts.models import Player
from core import solving
from core.house_rules import in_brief, rules_choice
from core.refusals import Refusal, in_words, require_valid
from core.sheets import first_sheet, in_a_line, rules_field, sheets_in_order
from houses.selectors import Shelf
from yatzy.errors import BadSetup
from yatzy.house import house_of, rules_of, with_house
from yatzy.rules import RULES, Rules

# In an address that was typed, a plus arrives as a space.
_LOST_PLUS = re.compile(r"(?<=[0-9]) +dice", re.IGNORECASE)
_AFTER_A_PASTED_LINK = '.!?)»”"'


def read_house(sheet: Rules, text: str) -> Rules:
    """Raises a `ValidationError` that names the wrong option."""
    try:
        return with_house(sheet, _LOST_PLUS.sub("+dice", text.rstrip(_AFTER_A_PASTED_LINK)))
    except BadSetup as error:
        raise forms.ValidationError(in_words(error)) from error


@dataclass(frozen=True, slots=True)
class Offer:
    value: str
    title: str
    summary: str
    is_chosen: bool
    rules: Rules

    @property
    def is_too_large(self) -> bool:
        return solving.is_too_large(self.rules)


class _AllOfThem(forms.HiddenInput):
    """`house` may be sent more than once, and then none of it is dropped."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> str:
        return (
            ",".join(data.getlist(name)) if isinstance(data, MultiValueDict) else data.get(name, "")
        )


class ChoosesRules(forms.Form):
    """Cleans `rules` to a sheet's key, and `house` to its canonical text or to nothing.

    One radio button must say both, so `rules` may also hold the options, after a comma.
    """

    rules = rules_field()
    house = forms.Field(required=False, widget=_AllOfThem)

    offers: list[Offer]
    chosen_value: str

    def __init__(self, data: Any = None, **options: Any) -> None:
        if data is not None and "," in data.get("rules", ""):
            key, _comma, house = data["rules"].partition(",")
            also = _AllOfThem().value_from_datadict(data, None, "house")
            data = data.copy()
            data["rules"], data["house"] = key, f"{house},{also}"
        super().__init__(data, **options)

    def clean_house(self) -> str:
        if "rules" not in self.cleaned_data:
            return ""
        sheet = RULES[self.cleaned_data["rules"]]
        return house_of(read_house(sheet, self.cleaned_data["house"] or ""))

    @property
    def sheets(self) -> list[tuple[Rules, str]]:
        return [(sheet, in_a_line(sheet)) for sheet in sheets_in_order()]

    @property
    def chosen_rules(self) -> Rules:
        return rules_of(self.cleaned_data["rules"], self.cleaned_data["house"])

    def offer(self, player: Player | None, *likely: Rules | None) -> None:
        """For `houses/choices.html`. The first of `likely` is chosen, unless the form says."""
        was_sent = self.is_bound and not {"rules", "house"} & self.errors.keys()
        wanted = [*([self.chosen_rules] if was_sent else []), *filter(None, likely), first_sheet()]
        shelf = Shelf(player)
        by_value = {
            rules_choice(rules): rules for rules in [*wanted, *(own.rules for own in shelf.kept)]
        }
        self.chosen_value = rules_choice(wanted[0])
        self.offers = [
            Offer(value, shelf.title(rules), in_brief(rules), value == self.chosen_value, rules)
            for value, rules in by_value.items()
            if house_of(rules)
        ]


def asked_rules(query: QueryDict) -> Rules | None:
    """The rules that an address names, if any. Raises a `Refusal` for wrong ones."""
    if not (query.get("rules") or query.get("house")):
        return None
    form = ChoosesRules(query)
    require_valid(form)
    return form.chosen_rules


def changed_by(query: QueryDict, sheet: Rules) -> Rules:
    """The same, for an address that has the sheet in its path."""
    try:
        return read_house(sheet, ",".join(query.getlist("house")))
    except forms.ValidationError as error:
        raise Refusal(error.messages[0]) from error
