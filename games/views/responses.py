"""Answers that carry a table: a fragment for htmx, and otherwise a page or a redirect."""

from http import HTTPStatus

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.template.loader import render_to_string

from accounts.forms import PreferencesForm
from accounts.visitors import visitor_of
from games import access, hooks, live
from games.models import Game
from games.presenters.page import page_context
from games.presenters.table import LONG_LINE, table_context
from games.refusals import NotAllowed, Refusal
from games.shared_tables import shared_table
from games.views.errors import error_response
from games.views.requests import is_htmx, is_unattended, site_url


def table_fragment(
    request: HttpRequest, game: Game, refusal: Refusal | None = None
) -> HttpResponse:
    seats = game.seats_of(visitor_of(request).player)
    if refusal:
        context = table_context(game, seats, site_url(request), refusal)
        return HttpResponse(render_to_string("games/table.html", context), status=refusal.status)
    return HttpResponse(shared_table(game.id).render(game, seats, site_url(request)))


def table_page(request: HttpRequest, game: Game, refusal: Refusal | None = None) -> HttpResponse:
    visitor = visitor_of(request)
    seats = game.seats_of(visitor.player)
    context = table_context(game, seats, site_url(request), refusal)
    # A page asks for itself with `seated` if its player was, and only a player sends a move.
    was_seated = "seated" in request.GET or isinstance(refusal, NotAllowed)
    context |= page_context(
        game, visitor.preferences, is_unattended=is_unattended(request), was_seated=was_seated
    )
    context |= {
        "game": game,
        "follows_tap": bool(seats) and "seated" not in request.GET,
        "preferences": visitor.preferences,
        "preferences_form": PreferencesForm(instance=visitor.preferences),
        # A name that was refused stays in the field, to be mended.
        "typed_name": request.POST.get("name", visitor.preferences.name),
        "reactions": live.REACTIONS,
        "added_heads": hooks.table_page_heads,
        "added_parts": hooks.table_page_parts,
    }
    # Such as "You are signed in", which would otherwise wait for some later page.
    if not refusal and (news := " ".join(map(str, get_messages(request)))):
        context |= {"line": news, "is_long": len(news) > LONG_LINE}
    status = refusal.status if refusal else HTTPStatus.OK
    return render(request, "games/game.html", context, status=status)


def accepted(request: HttpRequest, game: Game) -> HttpResponse:
    if is_htmx(request):
        return table_fragment(request, game)
    return HttpResponseRedirect(game.get_absolute_url())


def refused(request: HttpRequest, game: Game, refusal: Refusal) -> HttpResponse:
    if access.reason_to_hide(game, visitor_of(request).player):
        return error_response(request, refusal.status, str(refusal))
    return (table_fragment if is_htmx(request) else table_page)(request, game, refusal)


def go_to_game(request: HttpRequest, game: Game) -> HttpResponse:
    """Lead to another table than the one on the page."""
    response = accepted(request, game)
    if is_htmx(request):
        response["HX-Redirect"] = game.get_absolute_url()
    return response
