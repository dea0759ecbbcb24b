import logging
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.visitors import visitor_of
from coach.presenters import played_on_medium
from core import solving
from core.child import ChildFailed
from core.errors import api_view, error_response
from core.requests import View, is_htmx, site_url
from games.access import visible_game
from games.presenters.viewpoint import Viewpoint
from reviews.forms import read_decision
from reviews.presenters.page import present_review
from reviews.presenters.scenes import present_frame
from reviews.services import NotSolvedYet, ensure_review
from rulings.selectors import void_of
from rulings.table import void_in_words
from yatzy.review import SeatReview

logger = logging.getLogger(__name__)


def once_worked_out(view: View) -> View:
    @wraps(view)
    def or_wait(request: HttpRequest, **route: Any) -> HttpResponse:
        try:
            return view(request, **route)
        except NotSolvedYet as waiting:
            solving.ask_for(request, waiting.game.rules)
            if request.path.startswith("/api/"):
                return solving.not_yet()
            if is_htmx(request):
                return HttpResponseClientRefresh()
            context = {"game": waiting.game}
            return render(request, "reviews/waiting.html", context, status=HTTPStatus.ACCEPTED)
        except ChildFailed:
            logger.exception("The review at %s could not be worked out", request.path)
            reason = _("The site is busy or restarting. Your game is safe: try again in a moment.")
            response = error_response(request, HTTPStatus.SERVICE_UNAVAILABLE, reason)
            response["Retry-After"] = solving.RETRY_SECONDS
            return response

    return or_wait


@require_safe
@never_cache
@once_worked_out
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    view = viewpoint_of(request, game_id)
    found, perfect_scores = ensure_review(view.game)
    decision = read_decision(found, request.GET.get("move") or 1)
    context = present_review(view, found, perfect_scores, site_url(request))
    context["scene"] = present_frame(view, found, decision, shows_answer="show" in request.GET)
    context["void"] = void_in_words(view.game, is_seated=bool(view.seats))
    context["played_on_medium"] = played_on_medium(view.game)
    return render(request, "reviews/review.html", context)


@require_safe
@never_cache
@once_worked_out
def frame(request: HttpRequest, game_id: str) -> HttpResponse:
    view = viewpoint_of(request, game_id)
    found = ensure_review(view.game).review
    decision = read_decision(found, request.GET.get("move") or 1)
    scene = present_frame(view, found, decision, shows_answer="show" in request.GET)
    return render(request, "reviews/frame.html", {"game": view.game, "scene": scene})


def viewpoint_of(request: HttpRequest, game_id: str) -> Viewpoint:
    game = visible_game(request, game_id)
    return Viewpoint(game, game.seats_of(visitor_of(request).player))


@api_view
@never_cache
@once_worked_out
def api_review(request: HttpRequest, game_id: str) -> HttpResponse:
    game = visible_game(request, game_id)
    found, perfect_scores = ensure_review(game)
    seats = list(map(_figures, found.seats, perfect_scores))
    return JsonResponse({"seats": seats, "voided": void_of(game.id) is not None})


def _figures(seat: SeatReview, perfect_score: int) -> dict[str, Any]:
    return {
        "start": seat.start,
        "luck": seat.luck,
        "lost": seat.lost,
        "extra": seat.extra,
        "total": seat.total,
        "accuracy": seat.accuracy,
        "perfect": perfect_score,
        "turns": [
            {
                "luck": turn.luck,
                "lost": turn.lost,
                "extra": turn.extra,
                "expected": turn.expected,
                "win": turn.win,
            }
            for turn in seat.turns
        ],
    }
