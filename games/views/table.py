"""Looking at a table: its page, and the fragment that htmx swaps."""

import json
from contextlib import suppress
from http import HTTPStatus

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template import engines
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.forms import PreferencesForm
from accounts.visitors import visitor_of
from core import jinja, solving
from core.refusals import NotAllowed, Refusal, TooMany
from core.requests import is_unattended, site_url
from games import live
from games.access import visible_game
from games.models import Game
from games.presenters import clock
from games.presenters.page import page_context
from games.presenters.table import LONG_LINE, render_table, table_context
from games.selectors import hold_shown_to
from games.services import arrivals
from notices import looking

# A little longer than the pause between the polls of a page that has a socket.
_LOOK_SECONDS = 8
_LOOK_WHEN_OVER_SECONDS = 35


def seen_game(request: HttpRequest, game_id: str) -> Game:
    """A player who asks for a game that waits for them has come to it."""
    game = visible_game(request, game_id)
    if is_unattended(request):
        return game
    player = visitor_of(request).player
    if player and game.setup.is_online:
        seconds = _LOOK_WHEN_OVER_SECONDS if game.is_over else _LOOK_SECONDS
        looking.note(player.pk, game.pk, seconds)
    return arrivals.see(game, player)


@require_safe
@never_cache
def page(request: HttpRequest, game_id: str) -> HttpResponse:
    game = seen_game(request, game_id)
    if not game.is_over:
        with suppress(TooMany):  # The game can be played without the table.
            solving.ask_for(request, game.rules)
    return table_page(request, game)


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
        response = table_fragment(request, game)
    if game.setup.is_online:
        player = visitor_of(request).player
        for seat in game.seats_of(player):
            live.arrive(game.id, seat)
        timing = {"version": game.version, "clock": clock.milliseconds_left(game)}
        response["Yatzy-Live"] = json.dumps(live.as_told_to(player, live.status(game.id)) | timing)
    return response


def table_fragment(
    request: HttpRequest, game: Game, refusal: Refusal | None = None
) -> HttpResponse:
    player = visitor_of(request).player
    seats, hold = game.seats_of(player), hold_shown_to(game, player)
    if refusal:
        table = render_table(game, seats, site_url(request), refusal, hold)
        return HttpResponse(table, status=refusal.status)
    language = get_language()
    live.note_reader(game.id, seats, language)
    pushed = game.pushed_tables.get(live.table_key(seats, language))
    return HttpResponse(pushed or render_table(game, seats, site_url(request), hold=hold))


def table_page(request: HttpRequest, game: Game, refusal: Refusal | None = None) -> HttpResponse:
    visitor = visitor_of(request)
    seats = game.seats_of(visitor.player)
    hold = hold_shown_to(game, visitor.player)
    context = table_context(game, seats, site_url(request), refusal, hold)
    # A page asks for itself with `seated` if its player was, and only a player sends a move.
    was_seated = "seated" in request.GET or isinstance(refusal, NotAllowed)
    context |= page_context(
        game, visitor.preferences, is_unattended=is_unattended(request), was_seated=was_seated
    )
    csrf_fields = engines["django"].from_string("{% csrf_token %}")
    context |= {
        "csrf_fields": lambda: csrf_fields.render(request=request),
        "follows_tap": bool(seats) and "seated" not in request.GET,
        "preferences": visitor.preferences,
        "preferences_form": PreferencesForm(instance=visitor.preferences),
        # A name that was refused stays in the field, to be mended.
        "typed_name": request.POST.get("name", visitor.preferences.name),
        "reactions": live.REACTIONS,
        "looking_at": game.pk,
    }
    # Such as "You are signed in", which would otherwise wait for some later page.
    if not refusal and (news := " ".join(map(str, get_messages(request)))):
        context |= {"line": news, "is_long": len(news) > LONG_LINE, "hint": None}
    context["table"] = jinja.render("games/table.jinja", **context)
    status = refusal.status if refusal else HTTPStatus.OK
    return render(request, "games/game.html", context, status=status)
