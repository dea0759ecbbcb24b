"""Looking at a table."""

import json
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import visitor_of
from games import live
from games.access import visible_game
from games.models import Game
from games.presenters import clock
from games.services import arrivals
from games.views import requests, responses


def seen_game(request: HttpRequest, game_id: str) -> Game:
    """A player who asks for a game that waits for them has come to it."""
    game = visible_game(request, game_id)
    if requests.is_unattended(request):
        return game
    return arrivals.see(game, visitor_of(request).player)


@require_safe
@never_cache
def page(request: HttpRequest, game_id: str) -> HttpResponse:
    return responses.table_page(request, seen_game(request, game_id))


@require_safe
@never_cache
def poll(request: HttpRequest, game_id: str) -> HttpResponse:
    """The table, or a 204 if `version` is still the game's. A header carries what is live."""
    game = seen_game(request, game_id)
    awaited = clock.awaited_key(game)
    known = request.GET.get("version"), request.GET.get("awaited", awaited)
    if known == (str(game.version), awaited):
        response = HttpResponse(status=HTTPStatus.NO_CONTENT)
    else:
        response = responses.table_fragment(request, game)
    if game.is_online:
        for seat in game.seats_of(visitor_of(request).player):
            live.arrive(game.id, seat)
        timing = {"version": game.version, "clock": clock.milliseconds_left(game)}
        response["Yatzy-Live"] = json.dumps(live.status(game.id) | timing)
    return response
