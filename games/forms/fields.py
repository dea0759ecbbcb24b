"""Radio buttons that several forms share."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import Level
from yatzy.rules import RULES


def choice(choices: Any, problem: Any, **options: Any) -> forms.TypedChoiceField:
    messages = {"required": problem, "invalid_choice": problem}
    return forms.TypedChoiceField(
        choices=choices, error_messages=messages, widget=forms.RadioSelect, **options
    )


def level_field(**options: Any) -> forms.TypedChoiceField:
    return choice(Level.choices, _("Choose a level: easy, medium or hard."), **options)


def rules_field() -> forms.TypedChoiceField:
    sheets = {key: _(rules.name) for key, rules in RULES.items()}
    return choice(sheets, _("Choose one of the score sheets."))
