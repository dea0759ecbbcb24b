from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import visitor_of
from core.refusals import NotAllowed, NotFound
from events.models import Stage
from events.presenters.comparison import Played, has_finished, present_comparison, rivals_of
from events.selectors import visible_event
from events.standings import Line, standings_of
from games.access import visible_game
from reviews.services import ensure_review
from reviews.views import once_worked_out


@require_safe
@never_cache
@once_worked_out
def page(request: HttpRequest, event_id: str) -> HttpResponse:
    """By default the reader's latest round, beside the best of the others."""
    reader = visitor_of(request).player
    event = visible_event(event_id, reader)
    lines = [line for _place, line in standings_of(event)]
    own = next((line for line in lines if line.is_of(reader)), None)
    stages = [stage for stage in event.programme if own and has_finished(own, stage)]
    stage = _asked_round(request, stages)
    if own is None or stage is None:
        raise NotAllowed(_("You can compare a round once you have finished it."))
    rivals = rivals_of(own, stage, lines)
    context: dict[str, Any] = {"event": event, "stage": stage, "stages": stages, "rivals": rivals}
    if rival := _asked_rival(request, [line for line, _score in rivals]):
        context["rival"] = rival
        context |= present_comparison(
            _played(request, own, stage, _("You")), _played(request, rival, stage, rival.name)
        )
    return render(request, "events/compare.html", context)


def _asked_round(request: HttpRequest, stages: list[Stage]) -> Stage | None:
    asked = request.GET.get("round", "")
    return next((each for each in reversed(stages) if asked in ("", str(each.number))), None)


def _asked_rival(request: HttpRequest, rivals: list[Line]) -> Line | None:
    asked = request.GET.get("rival", "")
    rival = next((line for line in rivals if asked in ("", str(line.entrant_id))), None)
    if asked and rival is None:
        raise NotFound(_("That player has no finished game in this round."))
    return rival


def _played(request: HttpRequest, line: Line, stage: Stage, name: str) -> Played:
    game = visible_game(request, line.results[stage.number - 1].game_id or "")
    return Played(name, game.pk, ensure_review(game).review.seats[0])
