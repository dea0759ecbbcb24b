"""Reading the several sheets that a quick match may take."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from core.sheets import first_sheet, sheets_in_order
from games.models import Mode
from yatzy.rules import RULES

ANY_SHEET = "any"


def other_sheets_field() -> forms.MultipleChoiceField:
    sheets = {rules.key: _(rules.name) for rules in sheets_in_order()}
    return forms.MultipleChoiceField(
        choices={ANY_SHEET: _("Any sheet"), **sheets},
        required=False,
        error_messages={"invalid_choice": _("Choose one of the score sheets.")},
        widget=forms.CheckboxSelectMultiple,
    )


def keys_of(chosen: list[str]) -> list[str]:
    return list(RULES) if ANY_SHEET in chosen else chosen


def with_one_first_choice(data: Any) -> Any:
    """A quick match may repeat `rules`, or say `any`. All but one sheet then move to `also`."""
    if not isinstance(data, QueryDict) or data.get("mode") != Mode.QUICK:
        return data
    asked = data.getlist("rules")
    if len(asked) < 2 and ANY_SHEET not in asked:
        return data
    first = next((key for key in asked if key != ANY_SHEET), first_sheet().key)
    data = data.copy()
    data["rules"] = first
    data.setlist("also", [*data.getlist("also"), *(key for key in asked if key != first)])
    return data
