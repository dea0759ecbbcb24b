"""A game's record, and the page that checks it."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core.errors import api_view
from games.access import visible_game
from games.records import record_of
from games.views.table import seen_game


@api_view
@never_cache
def record(request: HttpRequest, game_id: str) -> HttpResponse:
    return JsonResponse(record_of(seen_game(request, game_id)))


@require_safe
@never_cache
def check_dice(request: HttpRequest, game_id: str) -> HttpResponse:
    game = visible_game(request, game_id)
    shown = record_of(game)
    for entry, seat in zip(shown["seats"], game.seating, strict=True):
        entry["name"] = seat.display_name
    salted = [seat for seat in shown["seats"] if seat["salt"]]
    context = {"game": game, "record": shown, "salted_seats": salted}
    return render(request, "games/check.html", context)
