"""The admin's forms."""

from dataclasses import replace
from datetime import date
from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from core.forms import LineField, TellsWhatItShowed
from core.text import tidy
from daily import days
from daily.models import MAX_MESSAGE_LENGTH, MAX_TITLE_LENGTH, Challenge
from daily.services import Plan, why_frozen
from rulings.forms import ReasonForm
from yatzy.rules import RULES, Rules
from yatzy.solver import table_mean
from yatzy.solver.shelf import table_for

MOST_DAYS_AT_ONCE = 366


class LinesField(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 3})

    def to_python(self, value: Any) -> str:
        lines = map(tidy, (super().to_python(value) or "").splitlines())
        return "\n".join(filter(None, lines))


class DayField(forms.DateField):
    widget = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and value < days.today():
            raise forms.ValidationError(_("That day is over. Pick today or a later day."))
        if value and not days.is_plannable(value):
            raise forms.ValidationError(_("Days can be scheduled up to two years ahead."))


def _perfect_mean(rules: Rules) -> float:
    return table_mean(table_for(rules))


class PlanForm(forms.Form):
    sheet = forms.ChoiceField(label=_("Sheet"), required=False)
    title = LineField(
        label=_("Title"),
        required=False,
        max_length=MAX_TITLE_LENGTH,
        help_text=_("Optional. It heads the day’s page, and is on the home page."),
    )
    message = LinesField(
        label=_("Message"),
        required=False,
        max_length=MAX_MESSAGE_LENGTH,
        help_text=_("Optional. A few words to the players, as plain text."),
    )
    target = forms.IntegerField(label=_("Target score"), required=False, min_value=1)

    def __init__(self, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial, label_suffix="")
        means = (f"{_(rules.name)} {_perfect_mean(rules):.0f}" for rules in RULES.values())
        self.fields["target"].help_text = gettext(
            "Optional. Whoever scores this much or more earns a badge. "
            "As a guide, perfect play averages: %(means)s."
        ) % {"means": ", ".join(means)}

    def offer_sheets(self, choices: list[tuple[str, str]]) -> None:
        self.fields["sheet"].choices = choices  # type: ignore[attr-defined]

    @property
    def plan(self) -> Plan:
        fields = self.cleaned_data
        return Plan(
            RULES.get(fields["sheet"]), fields["title"], fields["message"], fields["target"]
        )

    @property
    def dates(self) -> list[date]:
        raise NotImplementedError


class DayForm(TellsWhatItShowed, PlanForm):
    def __init__(self, data: Any, challenge: Challenge) -> None:
        initial = {name: getattr(challenge, name) for name in ("title", "message", "target")}
        super().__init__(data, initial=initial | {"sheet": challenge.rules_key})
        self.day = challenge.date
        self.offer_sheets([(key, gettext(rules.name)) for key, rules in RULES.items()])
        sheet = self.fields["sheet"]
        usual = gettext(days.rota_rules(self.day).name)
        sheet.help_text = f"{gettext('By the weekly rota')}: {usual}"
        if challenge.is_begun:
            # Not Django's `disabled`, which would drop in silence a sheet that was chosen just
            # before the first player began.
            sheet.widget.attrs["disabled"] = True
            sheet.widget.choices = [(challenge.rules_key, gettext(challenge.rules.name))]
            sheet.help_text = why_frozen(challenge)

    def clean(self) -> None:
        self.keep_what_was_not_touched()

    @property
    def plan(self) -> Plan:
        return replace(super().plan, insists_on_sheet=True)

    @property
    def dates(self) -> list[date]:
        return [self.day]


class RangeForm(PlanForm):
    first_day = DayField(label=_("First day"))
    last_day = DayField(
        label=_("Last day"), required=False, help_text=_("Leave it empty to schedule one day.")
    )
    replace = forms.BooleanField(
        label=_("Replace what was scheduled"), required=False, widget=forms.HiddenInput
    )
    field_order = ["first_day", "last_day"]

    def __init__(self, data: Any) -> None:
        super().__init__(data, initial={"first_day": days.today() + days.ONE_DAY})
        sheets = [(key, gettext(rules.name)) for key, rules in RULES.items()]
        self.offer_sheets([("", gettext("By the weekly rota")), *sheets])
        self.fields["sheet"].help_text = _("A day that someone has begun keeps its sheet.")
        if self["replace"].data:
            self.fields["replace"].widget = forms.CheckboxInput()

    @property
    def dates(self) -> list[date]:
        first = self.cleaned_data["first_day"]
        return days.between(first, self.cleaned_data["last_day"] or first)

    def clean(self) -> None:
        if self.errors:
            return
        if not self.dates:
            self.add_error("last_day", _("The last day can’t be before the first."))
        elif len(self.dates) > MOST_DAYS_AT_ONCE:
            too_many = _("At most %(limit)d days can be scheduled at once.")
            self.add_error("last_day", too_many % {"limit": MOST_DAYS_AT_ONCE})
        elif not self.cleaned_data["replace"]:
            self._ask_before_replacing()

    def _ask_before_replacing(self) -> None:
        stored = Challenge.objects.filter(date__in=self.dates).order_by("date")
        planned = [day for day in stored if not day.is_by_rota and self.plan.would_change(day)]
        if planned:
            self.fields["replace"].widget = forms.CheckboxInput()
            question = ngettext(
                "%(day)s is scheduled already. Tick the box to replace it.",
                "%(count)d of these days are scheduled already, the first on %(day)s. "
                "Tick the box to replace them.",
                len(planned),
            )
            values = {"count": len(planned), "day": date_format(planned[0].date, gettext("j F"))}
            self.add_error("replace", question % values)


class RulingForm(ReasonForm):
    act = forms.ChoiceField(choices=[("void", "void"), ("restore", "restore")])
