from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from core.house_rules import in_brief, rules_choice
from games.models import Mode
from houses.fields import read_house
from houses.selectors import Shelf
from yatzy.house import house_of
from yatzy.rules import RULES, Rules

LONGEST_LABEL = 60


class FilterForm(forms.Form):
    """`rules` is a sheet's key, with any house rules after a comma."""

    rules = forms.CharField(
        label=pgettext_lazy("which rules", "Score sheet"), required=False, widget=forms.Select
    )
    mode = forms.ChoiceField(
        label=_("Kind of game"),
        required=False,
        choices=[("", _("All kinds")), *Mode.choices],
        error_messages={"invalid_choice": _("There is no such kind of game.")},
    )

    chosen_rules: Rules | None = None

    def __init__(self, query: QueryDict, *, house_rules: list[Rules], shelf: Shelf) -> None:
        super().__init__(query)
        self._shelf = shelf
        self._choices: dict[str, Any] = {"": _("All sheets")}
        for rules in [*RULES.values(), *house_rules]:
            self._offer(rules)

    @property
    def is_filtering(self) -> bool:
        return any(self.cleaned_data.values())

    def _offer(self, rules: Rules) -> None:
        """Sets that have no name are told apart by what they change."""
        label = self._shelf.title(rules)
        if house_of(rules) and not self._shelf.has_name(rules):
            label = in_brief(rules)
        self._choices[rules_choice(rules)] = Truncator(label).chars(LONGEST_LABEL)
        self.fields["rules"].widget.choices = self._choices

    def clean_rules(self) -> str:
        key, _comma, house = self.cleaned_data["rules"].partition(",")
        if key or house:
            if key not in RULES:
                raise forms.ValidationError(_("There is no such score sheet."))
            self.chosen_rules = read_house(RULES[key], house)
            self._offer(self.chosen_rules)
            # The menu knows the rules by one spelling only.
            self.data = {"rules": rules_choice(self.chosen_rules), "mode": self.data.get("mode")}
        return str(self.cleaned_data["rules"])
