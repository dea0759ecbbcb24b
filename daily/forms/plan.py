"""The fields of a plan, whichever days it is for."""

from datetime import date
from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import get_language_info, gettext
from django.utils.translation import gettext_lazy as _

from core.forms import LineField
from core.refusals import Refusal
from core.text import tidy
from daily import rota, scheduling
from daily.forms.draft import draft_from
from daily.forms.game import GAME_FIELDS, GameControls, fields_of, read_setup, setup_in
from daily.models import MAX_MESSAGE_LENGTH, MAX_TITLE_LENGTH, Challenge
from daily.plans import Plan, Targets
from yatzy.rules import RULES
from yatzy.setup import Setup

_TRANSLATED = [
    f"{part}_{code}" for code, _name in settings.LANGUAGES for part in ("title", "message")
]


class LinesField(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 3})

    def to_python(self, value: Any) -> str:
        lines = map(tidy, (super().to_python(value) or "").splitlines())
        return "\n".join(filter(None, lines))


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
        self._plan_shown, self._draft = plan, draft_from(data, plan)
        super().__init__(self._draft.data, initial=_initial(plan) | initial, label_suffix="")
        self.offer_sheets()
        for code, _name in settings.LANGUAGES:
            language = {"language": get_language_info(code)["name_local"]}
            title = _title_field(label=gettext("Title (%(language)s)") % language)
            message = _message_field(label=gettext("Message (%(language)s)") % language)
            title.widget.attrs["lang"] = message.widget.attrs["lang"] = code
            self.fields |= {f"title_{code}": title, f"message_{code}": message}

    def offer_sheets(self, *first: tuple[str, str]) -> None:
        sheets = ((key, gettext(rules.name)) for key, rules in RULES.items())
        self.fields["sheet"].choices = [*first, *sheets]  # type: ignore[attr-defined]

    @property
    def act(self) -> str:
        return self._draft.act

    @property
    def is_saving(self) -> bool:
        return self.act == "save"

    @property
    def controls(self) -> GameControls | None:
        """None until a sheet is chosen."""
        if self._draft.controls:
            return self._draft.controls
        setup = setup_in(self.data) if self.is_bound else self._plan_shown.setup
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

    def clean(self) -> None:
        fields = self.cleaned_data
        if self._draft.controls and (problems := self._draft.controls.problems):
            raise forms.ValidationError(problems)
        if self.errors:
            return
        if not fields["sheet"] and (fields["house"] or fields["opening"]):
            raise forms.ValidationError(_("A twist or a sprint needs a sheet."))
        setup = read_setup(*(fields[name] for name in GAME_FIELDS)) if fields["sheet"] else None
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
        if self.is_saving and self._draft.has_moved:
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
