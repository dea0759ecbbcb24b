"""The weekly rota, as a menu for each weekday."""

from dataclasses import replace
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from core.forms import TellsWhatItShowed
from daily import rota
from daily.ideas import IDEAS
from daily.models import Challenge, Planned, RotaDay
from daily.plans import Plan, Targets
from yatzy.rules import RULES
from yatzy.setup import Setup

PLANS_OFFERED = 20
_OWN = "own"


class _Menus(forms.Form):
    """Its fields must be there before `TellsWhatItShowed` looks at them."""

    def __init__(self, data: Any, week: list[RotaDay]) -> None:
        super().__init__(data, label_suffix="")
        self._stored = week
        special = Challenge.objects.filter(~Q(house="") | ~Q(opening={}), is_by_rota=False)
        self._copied = {str(day.date): day for day in special.order_by("-date")[:PLANS_OFFERED]}
        for entry in week:
            self.fields[f"game_{entry.weekday}"] = forms.ChoiceField(
                label=capfirst(str(entry)), choices=self._choices(entry), initial=_key_of(entry)
            )
            self.fields[f"medals_{entry.weekday}"] = forms.BooleanField(
                label=_("Medals"), required=False, initial=entry.wants_medals or bool(entry.target)
            )
            named = f"{_('Medals')}: {entry}"
            self.fields[f"medals_{entry.weekday}"].widget.attrs["aria-label"] = named

    def _choices(self, entry: RotaDay) -> list[Any]:
        ideas = IDEAS.values()
        groups = {
            _("Sheets"): [(key, _(rules.name)) for key, rules in RULES.items()],
            _("Twists"): [(idea.key, _(idea.name)) for idea in ideas if not idea.is_sprint],
            _("Sprints"): [(idea.key, _(idea.name)) for idea in ideas if idea.is_sprint],
            _("Like a day that was scheduled"): [
                (key, f"{date_format(day.date, _('j M Y'))}: {_named(day)}")
                for key, day in self._copied.items()
            ],
        }
        own = [(_OWN, _named(entry))] if _key_of(entry) == _OWN else []
        return [*own, *((name, choices) for name, choices in groups.items() if choices)]


class RotaForm(TellsWhatItShowed, _Menus):
    @property
    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"game_{day}"], self[f"medals_{day}"]) for day in range(len(self._stored))]

    def clean(self) -> None:
        self.keep_what_was_not_touched()

    @property
    def week(self) -> list[RotaDay]:
        return list(map(self._chosen, self._stored))

    def _chosen(self, stored: RotaDay) -> RotaDay:
        weekday = stored.weekday
        key, has_medals = (self.cleaned_data[f"{name}_{weekday}"] for name in ("game", "medals"))
        if key in RULES or key in IDEAS:
            return rota.entry(weekday, key, wants_medals=has_medals)
        plan = replace(self._copied.get(key, stored).plan, wants_medals=has_medals)
        return RotaDay(weekday=weekday).take(
            plan if has_medals else replace(plan, targets=Targets())
        )


def _key_of(entry: RotaDay) -> str:
    if entry.idea in IDEAS:
        return entry.idea
    is_plain = replace(entry.plan, wants_medals=False) == Plan(Setup(RULES[entry.rules_key]))
    return entry.rules_key if is_plain else _OWN


def _named(planned: Planned) -> str:
    return planned.shown_title or planned.game_name
