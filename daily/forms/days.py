"""A plan for one day, or for a range of days."""

from datetime import date

from django import forms
from django.http import QueryDict
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from core.forms import TellsWhatItShowed
from daily import days, rota, scheduling
from daily.forms.game import GAME_FIELDS, fields_of
from daily.forms.plan import PlanForm
from daily.models import Challenge
from daily.plans import Plan, Targets

MOST_DAYS_AT_ONCE = 366


class DayField(forms.DateField):
    widget = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and value < days.today():
            raise forms.ValidationError(_("That day is over. Pick today or a later day."))
        if value and not days.is_plannable(value):
            raise forms.ValidationError(_("Days can be scheduled up to two years ahead."))


class DayForm(TellsWhatItShowed, PlanForm):
    def __init__(self, data: QueryDict | None, challenge: Challenge) -> None:
        super().__init__(data, challenge.plan)
        self.challenge = challenge
        sheet = self.fields["sheet"]
        usual = rota.read().day(challenge.date).game_name
        sheet.help_text = f"{gettext('By the weekly rota')}: {usual}"
        if challenge.is_begun:
            # Not Django's `disabled`, which would drop in silence a sheet that was chosen just
            # before the first player began.
            sheet.widget.attrs["disabled"] = True
            sheet.widget.choices = [(challenge.rules_key, challenge.game_name)]
            sheet.help_text = scheduling.why_frozen(challenge)

    def clean(self) -> None:
        # Half of one editor's game, or medals, with half of another's would be nobody's.
        sent, changed = dict(self.cleaned_data), {*self.changed_data}
        self.keep_what_was_not_touched()
        for names in (GAME_FIELDS, Targets._fields):
            if changed.intersection(names):
                self.cleaned_data |= {name: sent[name] for name in names if name in sent}
        if self.challenge.is_begun and not self.cleaned_data.get("sheet"):
            self.cleaned_data |= fields_of(self.challenge.setup)
        super().clean()

    @property
    def dates(self) -> list[date]:
        return [self.challenge.date]


class RangeForm(PlanForm):
    first_day = DayField(label=_("First day"))
    last_day = DayField(
        label=_("Last day"), required=False, help_text=_("Leave it empty to schedule one day.")
    )
    weekdays = forms.TypedMultipleChoiceField(
        label=_("Only on these weekdays"),
        choices=WEEKDAYS_ABBR.items(),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    replace = forms.BooleanField(
        label=_("Replace what was scheduled"), required=False, widget=forms.HiddenInput
    )

    def __init__(self, data: QueryDict | None, plan: Plan) -> None:
        self._first_offered = days.today() + days.ONE_DAY
        super().__init__(data, plan, first_day=self._first_offered)
        self.offer_sheets(("", gettext("By the weekly rota")))
        self.fields["sheet"].help_text = _("A day that someone has begun keeps its sheet.")
        if self["replace"].data:
            self.fields["replace"].widget = forms.CheckboxInput()

    @property
    def dates(self) -> list[date]:
        if not self.is_bound:
            return [self._first_offered]
        first, weekdays = self.cleaned_data["first_day"], self.cleaned_data["weekdays"]
        span = days.between(first, self.cleaned_data["last_day"] or first)
        return [day for day in span if not weekdays or day.weekday() in weekdays]

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        first, last = self.cleaned_data["first_day"], self.cleaned_data["last_day"]
        if last and last < first:
            self.add_error("last_day", _("The last day can’t be before the first."))
        elif not self.dates:
            self.add_error("weekdays", _("None of these days is such a weekday."))
        elif len(self.dates) > MOST_DAYS_AT_ONCE:
            too_many = _("At most %(limit)d days can be scheduled at once.")
            self.add_error("last_day", too_many % {"limit": MOST_DAYS_AT_ONCE})
        elif self.is_saving and not self.cleaned_data["replace"]:
            self._ask_before_replacing()

    def _ask_before_replacing(self) -> None:
        week = rota.read()
        stored = Challenge.objects.filter(date__in=self.dates, is_by_rota=False).order_by("date")
        planned = [day for day in stored if scheduling.applied(self.plan, day, week) != day.plan]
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
