"""What stands around the form for a plan: ideas, the player's view, and perfect play's figures."""

from typing import Any, NamedTuple

from django.conf import settings
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core import solving
from core.house_rules import differences
from core.sheets import box_name
from daily import forecasts
from daily.forms.draft import DRAWN_BOXES, boxes_to_draw
from daily.forms.game import GameControls
from daily.forms.plan import PlanForm
from daily.ideas import IDEAS, Idea
from daily.models import Challenge
from daily.plans import Targets
from daily.presenters.terms import present_terms
from daily.trials import Trial
from houses.presenters import present_options


def present_planner(form: PlanForm, sent: QueryDict) -> dict[str, Any]:
    """For `plan_form.html`."""
    controls, asked = form.controls, sent.get("preview_language", "")
    language = asked if asked in dict(settings.LANGUAGES) else translation.get_language()
    context = {
        "form": form,
        "ideas": present_ideas(),
        "controls": controls and _controls(controls),
        "drawn_boxes": DRAWN_BOXES,
        "boxes_to_draw": boxes_to_draw(sent),
        "preview_language": language,
    }
    if form.errors:
        return context
    day = form.previewed
    forecast = _forecast(day, was_asked=form.is_bound)
    return context | {"preview": _players_view(day, language), "forecast": forecast}


class OfferedIdea(NamedTuple):
    key: str
    name: str
    summary: str


def present_ideas() -> list[tuple[str, list[OfferedIdea]]]:
    def offered(*, sprints: bool) -> list[OfferedIdea]:
        ideas = (idea for idea in IDEAS.values() if idea.is_sprint == sprints)
        return [OfferedIdea(idea.key, _(idea.name), _summary(idea)) for idea in ideas]

    return [(_("Twists"), offered(sprints=False)), (_("Sprints"), offered(sprints=True))]


def _summary(idea: Idea) -> str:
    rules, count = idea.rules, idea.drawn_boxes
    if count:
        drawn = ngettext(
            "%(count)d box, drawn at random", "%(count)d boxes, drawn at random", count
        )
        return f"{_(rules.name)}: {drawn % {'count': count}}."
    boxes = ", ".join(box_name(rules.box(key)) for key in idea.open_boxes)
    return f"{_(rules.name)}: {f'{boxes}.' if boxes else ' '.join(differences(rules))}"


def _controls(controls: GameControls) -> dict[str, Any]:
    options, opening = present_options(controls.options), controls.opening
    left = len(controls.rules.boxes) - len(opening)
    to_go = ngettext("%(count)d box open", "%(count)d boxes open", left) % {"count": left}
    return {
        "sheet": controls.options.sheet,
        "groups": options["groups"],
        "tally": options["tally"],
        "has_mistake": bool(controls.problems),
        "halves": controls.halves,
        "to_go": to_go if opening else "",
    }


def _players_view(challenge: Challenge, language: str) -> str:
    """A whole page for a frame, from the templates of the day's own page."""
    with translation.override(language):
        context = {"challenge": challenge, "date": date_format(challenge.date, _("l j F"))}
        page = render_to_string("daily/preview.html", context | present_terms(challenge))
    return page + ""  # No longer marked safe, so that it is escaped into an attribute.


class Reach(NamedTuple):
    label: str
    target: int
    percent: int


def _forecast(challenge: Challenge, *, was_asked: bool) -> dict[str, Any]:
    setup = challenge.setup
    trial, mean = forecasts.known(setup), forecasts.mean_of(setup)
    suggested = Targets(*(trial.suggested_targets() or ())) if trial else Targets()
    is_taken = suggested == challenge.targets
    return {
        "mean": mean,
        "games": len(trial.totals) if trial else 0,
        "is_waiting": not trial and (was_asked or forecasts.is_ordered(setup)),
        "percent_solved": solving.progress_of(setup.rules).percent or 0,
        "reached": _reach(trial, challenge.targets) if trial else [],
        "suggested": _reach(trial, suggested) if trial and not is_taken else [],
        "has_too_few_scores": bool(trial) and not suggested.gold,
    }


def _reach(trial: Trial, targets: Targets) -> list[Reach]:
    return [
        Reach(str(medal.label), target, round(100 * trial.share_reaching(target)))
        for medal, target in targets.medals.items()
    ]
