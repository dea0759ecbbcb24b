"""Waiting for an opponent: on a page that asks every second, or under a bar on any other."""

from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Player
from accounts.visitors import visitor_of
from core import requests
from games import limits, waiting
from games.access import visible_game
from games.models import Level, Mode, Ticket
from games.outcomes import End, how_it_ended
from games.presenters.waiting import own_place, sheets_in_words, waiters
from games.services import matchmaking, play, schedule, starting
from yatzy.rules import RULES
from yatzy.setup import Company

QUEUE_COOKIE = "queued"
"""Only a browser that has it gets the bar, so that nobody else's pages look for a ticket."""


@require_safe
@never_cache
def looking(request: HttpRequest) -> HttpResponse:
    player, is_attended = visitor_of(request).player, not requests.is_unattended(request)
    ticket = matchmaking.keep_looking(player, is_attended=is_attended) if player else None
    if ticket is None:
        if player and (reason := _why_not_queued(player)):
            messages.info(request, reason)
        return _without_bar(requests.go_to(request, reverse("home")))
    if ticket.game:
        query = "" if is_attended else "?unattended"
        return requests.go_to(request, ticket.game.get_absolute_url() + query)
    response = _still_looking(request, ticket)
    if ticket.stays:
        response.set_cookie(
            QUEUE_COOKIE,
            "1",
            max_age=waiting.STAY + schedule.WAIT_FOR[Company.STRANGERS],
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response


def _still_looking(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    context = {
        "ticket": ticket,
        "offers_bot": timezone.now() - ticket.created_at >= matchmaking.OFFER_BOT_AFTER,
    }
    if not requests.is_htmx(request):
        context |= {
            "rules_name": sheets_in_words(ticket),
            "minutes": waiting.STAY_MINUTES,
            "follows_tap": not requests.is_unattended(request),
            "waiters": waiters(ticket.player),
        }
        return render(request, "games/quick_match.html", context)
    if context["offers_bot"] and "offered" not in request.GET:
        return render(request, "games/quick_match_offer.html", context)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def _why_not_queued(player: Player) -> str:
    """For someone who comes back to the page after a long time."""
    ticket = Ticket.objects.filter(player=player, stays=True).first()
    if ticket and waiting.has_lapsed(ticket):
        return _("Nobody came, and your time in the queue ran out.")
    if ticket and ticket.game and how_it_ended(ticket.game) is End.CALLED_OFF:
        return _("Your quick match was called off. It counts for nobody.")
    return ""


def _without_bar(response: HttpResponse) -> HttpResponse:
    response.delete_cookie(QUEUE_COOKIE, samesite="Lax")
    return response


@require_safe
@never_cache
def bar(request: HttpRequest) -> HttpResponse:
    return render(request, "games/waiting/place.html", own_place(visitor_of(request).player))


@require_POST
def step_away(request: HttpRequest) -> HttpResponse:
    if player := visitor_of(request).player:
        matchmaking.step_away(player)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_POST
def cancel(request: HttpRequest) -> HttpResponse:
    player = visitor_of(request).player
    return _without_bar(redirect((player and matchmaking.cancel(player)) or "home"))


@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    if player := visitor_of(request).player:
        matchmaking.leave(player)
    page = request.POST.get("next", "")
    is_ours = page.startswith("/") and url_has_allowed_host_and_scheme(page, allowed_hosts=None)
    return _without_bar(requests.go_to(request, page if is_ours else reverse("home")))


@require_POST
def look_again(request: HttpRequest, game_id: str) -> HttpResponse:
    """After a match that was called off, for the same sheets as before."""
    game = visible_game(request, game_id)
    player = play.require_seat(game, visitor_of(request).player)
    limits.CREATING.spend(requests.client_address(request))
    ticket = Ticket.objects.filter(player=player, game=game).first()
    sheets = ticket.sheets if ticket else [game.rules_key]
    match = matchmaking.enter(player=player, rules=RULES[sheets[0]], also=sheets, stays=True)
    return requests.go_to(request, match.get_absolute_url() if match else reverse("quick-match"))


@require_POST
def play_hops(request: HttpRequest) -> HttpResponse:
    ticket = Ticket.objects.filter(player=visitor_of(request).player).first()
    if ticket is None:
        return redirect("home")
    limits.CREATING.spend(requests.client_address(request))
    player, rules = ticket.player, RULES[ticket.rules_key]
    level = player.last_start.get("level", Level.MEDIUM)
    # Someone who is refused the game keeps their place in the queue.
    with transaction.atomic():
        match = waiting.running_match(ticket) if ticket.stays else matchmaking.cancel(player)
        game = match or starting.start(player=player, mode=Mode.BOTS, rules=rules, level=level)
    return redirect(game or "home")
