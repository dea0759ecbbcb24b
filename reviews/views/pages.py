from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import visitor_of
from core.requests import site_url
from games.access import visible_game
from games.presenters.viewpoint import Viewpoint
from reviews.forms import read_decision, read_new_try
from reviews.presenters.page import present_review
from reviews.presenters.practice import present_practice
from reviews.presenters.replay import present_frame
from reviews.services import review_for, review_with_perfect_scores


@require_safe
@never_cache
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    view = _viewpoint(request, game_id)
    found, perfect_scores = review_with_perfect_scores(view.game)
    decision = read_decision(found, request.GET.get("move") or 1)
    context = present_review(view, found, perfect_scores, site_url(request))
    context["scene"] = present_frame(view, found, decision, shows_answer="show" in request.GET)
    return render(request, "reviews/review.html", context)


@require_safe
@never_cache
def frame(request: HttpRequest, game_id: str) -> HttpResponse:
    view = _viewpoint(request, game_id)
    found = review_for(view.game)
    decision = read_decision(found, request.GET.get("move") or 1)
    scene = present_frame(view, found, decision, shows_answer="show" in request.GET)
    return render(request, "reviews/frame.html", {"game": view.game, "scene": scene})


@require_safe
@never_cache
def try_again(request: HttpRequest, game_id: str, move: str) -> HttpResponse:
    view = _viewpoint(request, game_id)
    found = review_for(view.game)
    decision = read_decision(found, move)
    new_try = read_new_try(decision, request.GET)
    context = {"game": view.game, "scene": present_practice(view, found, decision, new_try)}
    status = HTTPStatus.BAD_REQUEST if new_try.problem else HTTPStatus.OK
    return render(request, "reviews/try_again.html", context, status=status)


def _viewpoint(request: HttpRequest, game_id: str) -> Viewpoint:
    game = visible_game(request, game_id)
    return Viewpoint(game, game.seats_of(visitor_of(request).player))
