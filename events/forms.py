from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.names import NameField
from core.forms import LineField
from events import limits
from events.models import Decider, Schedule
from events.services.making import Plan
from houses.fields import ChoosesRules
from rulings.models import MAX_REASON_LENGTH

_PLAUSIBLE_YEARS = range(2000, 3000)


@cache
def _zones() -> list[tuple[str, str]]:
    return [(key, key.replace("_", " ")) for key in sorted(available_timezones() - {"localtime"})]


class MomentField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        try:
            return super().to_python(value)
        except forms.ValidationError as error:
            if error.code != "ambiguous_timezone":
                raise
            problem = _("The clocks change at that time. Choose an hour before or after.")
            raise forms.ValidationError(problem) from error

    def validate(self, value: datetime | None) -> None:
        super().validate(value)
        if value and value.year not in _PLAUSIBLE_YEARS:
            raise forms.ValidationError(self.error_messages["invalid"])


class InAZone(forms.Form):
    """Its times are on the wall in `zone`, which a script sets to the browser's."""

    zone = forms.ChoiceField(label=_("Time zone"), choices=_zones, required=False)

    def full_clean(self) -> None:
        zone = self.data.get("zone", "")
        with timezone.override(zone if zone in dict(_zones()) else None):
            super().full_clean()


class TitleForm(forms.Form):
    title = LineField(
        label=_("Title"),
        max_length=limits.MAX_TITLE_LENGTH,
        error_messages={
            "required": _("Give the event a title."),
            "max_length": _("A title can have at most %(limit_value)d characters."),
        },
    )


def _count_field(least: int, most: int, problem: Any, **options: Any) -> forms.IntegerField:
    messages = dict.fromkeys(("required", "invalid", "min_value", "max_value"), problem)
    return forms.IntegerField(min_value=least, max_value=most, error_messages=messages, **options)


class EventForm(TitleForm, InAZone, ChoosesRules):
    rounds = _count_field(
        1, limits.MAX_ROUNDS, _("An event has 1 to 20 rounds."), label=_("Rounds"), initial=3
    )
    schedule = forms.ChoiceField(
        choices=Schedule, required=False, initial=Schedule.AT_ONCE, widget=forms.RadioSelect
    )
    decider = forms.ChoiceField(
        choices=Decider, required=False, initial=Decider.SCORE, widget=forms.RadioSelect
    )
    dropped = _count_field(
        0,
        limits.MAX_ROUNDS - 1,
        _("At least one round must count. Drop fewer, or add rounds."),
        label=_("Worst rounds to drop"),
        required=False,
        initial=0,
    )
    starts_at = MomentField(label=_("Starts"), required=False)
    ends_at = MomentField(label=_("Ends"), required=False)
    again = forms.CharField(required=False, widget=forms.HiddenInput)
    """The id of the event that this one runs again."""
    with_entrants = forms.BooleanField(required=False, initial=True)

    @staticmethod
    def initial_for(plan: Plan) -> dict[str, Any]:
        names = ("title", "rounds", "schedule", "decider", "dropped", "zone")
        return {name: getattr(plan, name) for name in names}

    @property
    def plan(self) -> Plan:
        optional = ("schedule", "decider", "dropped", "starts_at", "ends_at", "zone")
        given = {name: self.cleaned_data[name] for name in optional if self.cleaned_data[name]}
        title, rounds = self.cleaned_data["title"], self.cleaned_data["rounds"]
        return Plan(title, self.chosen_rules, rounds, **given)


class JoinForm(forms.Form):
    name = NameField()


class ExtendForm(InAZone):
    ends_at = MomentField(
        label=_("New end"), error_messages={"required": _("Choose a time after the present end.")}
    )


class VoidForm(forms.Form):
    reason = LineField(
        max_length=MAX_REASON_LENGTH,
        error_messages={"required": _("Give a reason. The player will see it.")},
    )


class StartForm(forms.Form):
    round = _count_field(
        1, limits.MAX_ROUNDS, _("That round can’t be started now."), required=False
    )
    now = forms.BooleanField(required=False)
