"""The clip has a page of its own, so the table carries none of its script or styles."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import visitor_of
from core import requests
from core.refusals import Refusal
from games.access import visible_game
from games.forms import MoveForm
from games.services import play
from games.views.play import Action, seated_action
from rewards import selectors, services
from rewards.forms import WatchForm
from rewards.presenters import present_viewing


@seated_action(WatchForm)
def start(action: Action) -> HttpResponse:
    services.start_viewing(game=action.game, player=action.player, wants_tip=action.fields["tip"])
    return requests.go_to(action.request, reverse("extra-roll", args=[action.game.id]))


@require_safe
@never_cache
def watch(request: HttpRequest, game_id: str) -> HttpResponse:
    """With nothing to watch, as after the Back button, it leads to the table."""
    game = visible_game(request, game_id)
    try:
        services.seat_on_offer(game, play.require_seat(game, visitor_of(request).player))
    except Refusal:
        return redirect(game)
    viewing = selectors.open_viewing(game)
    if viewing is None:
        return redirect(game)
    return render(request, "rewards/watch.html", present_viewing(game, viewing))


@seated_action(MoveForm)
def claim(action: Action) -> None:
    services.claim(game=action.game, player=action.player)
