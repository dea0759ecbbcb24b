"""The plan of one day, or of many."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from random import Random
from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.formats import date_format
from django.utils.translation import get_language_info, gettext, ngettext
from django.utils.translation import gettext_lazy as _

from core.forms import LineField, TellsWhatItShowed
from core.refusals import Refusal
from core.text import tidy
from daily import days, forecasts, rota, scheduling, sprints
from daily.forms.game import GameControls, fields_of, opening_text, read_setup
from daily.ideas import IDEAS
from daily.models import MAX_MESSAGE_LENGTH, MAX_TITLE_LENGTH, Challenge
from daily.plans import Plan, Targets
from yatzy.house import house_of
from yatzy.rules import RULES
from yatzy.setup import Setup

MOST_DAYS_AT_ONCE = 366
DRAWN_BOXES = range(2, 7)
USUALLY_DRAWN = 4
_GAME = ("sheet", "house", "opening")
_TRANSLATED = [
    f"{part}_{code}" for code, _name in settings.LANGUAGES for part in ("title", "message")
]
_NO_TARGETS = dict.fromkeys(Targets._fields, "")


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


def _title_field(**options: Any) -> LineField:
    return LineField(required=False, max_length=MAX_TITLE_LENGTH, **options)


def _message_field(**options: Any) -> LinesField:
    return LinesField(required=False, max_length=MAX_MESSAGE_LENGTH, **options)


def _target_field(label: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=1)


def _initial(plan: Plan) -> dict[str, Any]:
    game = fields_of(plan.setup) if plan.setup else {}
    rest = {"title": plan.title, "message": plan.message, "wants_medals": plan.wants_medals}
    return {
        **game,
        **rest,
        **dict.fromkeys(_TRANSLATED, ""),
        **plan.translations,
        **plan.targets._asdict(),
    }


class PlanForm(forms.Form):
    """Only its Save button saves. The others change what it holds, and show it again."""

    sheet = forms.ChoiceField(label=_("Sheet"), required=False)
    house = forms.CharField(required=False, widget=forms.HiddenInput)
    opening = forms.CharField(required=False, widget=forms.HiddenInput)
    title = _title_field(
        label=_("Title"), help_text=_("Optional. It heads the day’s page, and is on the home page.")
    )
    message = _message_field(
        label=_("Message"), help_text=_("Optional. A few words to the players, as plain text.")
    )
    target = _target_field(_("Bronze"))
    silver = _target_field(_("Silver"))
    gold = _target_field(_("Gold"))
    wants_medals = forms.BooleanField(
        label=_("If these are empty, let Hops set them when the day opens"), required=False
    )

    def __init__(self, data: QueryDict | None, plan: Plan, **initial: Any) -> None:
        self.act = "" if data is None else "idea" if "idea" in data else data.get("act") or "save"
        self._has_moved = False
        self._sent_controls = GameControls.read(data) if data else None
        self._plan_shown = plan
        super().__init__(
            data and self._acted_on(data.copy()), initial=_initial(plan) | initial, label_suffix=""
        )
        self.offer_sheets([(key, gettext(rules.name)) for key, rules in RULES.items()])
        for code, _name in settings.LANGUAGES:
            language = {"language": get_language_info(code)["name_local"]}
            title = _title_field(label=gettext("Title (%(language)s)") % language)
            message = _message_field(label=gettext("Message (%(language)s)") % language)
            title.widget.attrs["lang"] = message.widget.attrs["lang"] = code
            self.fields |= {f"title_{code}": title, f"message_{code}": message}

    def offer_sheets(self, choices: list[tuple[str, str]]) -> None:
        self.fields["sheet"].choices = choices  # type: ignore[attr-defined]

    def _acted_on(self, data: QueryDict) -> QueryDict:
        if (controls := self._sent_controls) and not data.get("sheet"):
            data["house"] = data["opening"] = ""
            self._sent_controls = None
        elif controls:
            data["house"] = house_of(controls.rules)
            data["opening"] = opening_text(controls.opening)
            is_special = bool(data["house"] or data["opening"])
            self._has_moved = is_special and data["sheet"] != data["controls_for"]
        changes: dict[str, Any] = {}
        if setup := self._setup_asked_for(data):
            changes, self._sent_controls = fields_of(setup) | _NO_TARGETS, None
        elif self.act == "suggest":
            changes = self._suggested(data)
        for name, value in changes.items():
            data[name] = str(value)
        return data

    def _setup_asked_for(self, data: QueryDict) -> Setup | None:
        if idea := IDEAS.get(data.get("idea", "")):
            return idea.setup(Random())
        controls, count = self._sent_controls, data.get("drawn_boxes", "")
        if controls is None or controls.problems:
            return None
        if self.act == "draw" and count in map(str, DRAWN_BOXES):
            return sprints.drawn(controls.rules, int(count), Random())
        return Setup(controls.rules) if self.act == "whole" else None

    def _suggested(self, data: QueryDict) -> dict[str, int]:
        setup = self._setup_in(data) or self._plan_shown.setup
        trial = setup and forecasts.known(setup)
        suggested = trial.suggested_targets() if trial else None
        return dict(zip(Targets._fields, suggested or (), strict=False))

    def _setup_in(self, data: Mapping[str, Any]) -> Setup | None:
        with suppress(KeyError, forms.ValidationError):
            return read_setup(*(data.get(name, "") for name in _GAME))
        return None

    @property
    def is_saving(self) -> bool:
        return self.act == "save"

    @property
    def controls(self) -> GameControls | None:
        """None until a sheet is chosen."""
        if self._sent_controls:
            return self._sent_controls
        setup = self._setup_in(self.data) if self.is_bound else self._plan_shown.setup
        return GameControls.showing(setup) if setup else None

    @property
    def translation_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _TRANSLATED]

    @property
    def has_translation_errors(self) -> bool:
        return any(field.errors for field in self.translation_fields)

    @property
    def translated_into(self) -> list[str]:
        codes = (field.name.partition("_")[2] for field in self.translation_fields if field.value())
        return [get_language_info(code)["name_local"] for code in dict.fromkeys(codes)]

    @property
    def drawn_boxes(self) -> int:
        sent = self.data.get("drawn_boxes")
        return next((count for count in DRAWN_BOXES if str(count) == sent), USUALLY_DRAWN)

    def clean(self) -> None:
        fields = self.cleaned_data
        if self._sent_controls and (problems := self._sent_controls.problems):
            raise forms.ValidationError(problems)
        if self.errors:
            return
        if not fields["sheet"] and (fields["house"] or fields["opening"]):
            raise forms.ValidationError(_("A twist or a sprint needs a sheet."))
        setup = read_setup(*(fields[name] for name in _GAME)) if fields["sheet"] else None
        targets = Targets(*(fields[name] for name in Targets._fields))
        if (targets.silver or targets.gold) and not _rise(targets):
            raise forms.ValidationError(
                _("Medals need three targets that rise from bronze to gold.")
            )
        translations = {name: fields[name] for name in _TRANSLATED if fields[name]}
        self._cleaned_plan = Plan(
            setup,
            fields["title"],
            fields["message"],
            translations,
            targets,
            bool(fields["wants_medals"]),
        )
        if setup:
            self._require_playable(setup)

    def _require_playable(self, setup: Setup) -> None:
        try:
            scheduling.require_solvable(setup)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        if self.is_saving and self._has_moved:
            raise forms.ValidationError(
                _("The twist or sprint has moved to the new sheet. Check it, and save again.")
            )

    @property
    def plan(self) -> Plan:
        """A bound form must be valid."""
        return self._cleaned_plan if self.is_bound else self._plan_shown

    @property
    def dates(self) -> list[date]:
        raise NotImplementedError

    @property
    def previewed(self) -> Challenge:
        """The first day as it would be saved. It is a copy, with no round and so no secret."""
        day = rota.planned_for(self.dates[0])
        return Challenge(date=day.date).take(scheduling.applied(self.plan, day, rota.read()))


def _rise(targets: Targets) -> bool:
    bronze, silver, gold = targets
    return bool(bronze and silver and gold and bronze < silver < gold)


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
        for names in (_GAME, Targets._fields):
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
        sheets = [(key, gettext(rules.name)) for key, rules in RULES.items()]
        self.offer_sheets([("", gettext("By the weekly rota")), *sheets])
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
