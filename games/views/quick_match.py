"""Waiting for an opponent. The page keeps its ticket alive by asking every second."""

from http import HTTPStatus

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.visitors import visitor_of
from core import requests
from games import limits
from games.models import Level, Mode, Ticket
from games.services import matchmaking, starting
from yatzy.rules import RULES


@require_safe
@never_cache
def looking(request: HttpRequest) -> HttpResponse:
    player = visitor_of(request).player
    ticket = matchmaking.keep_looking(player) if player else None
    if ticket is None:
        return requests.go_to(request, reverse("home"))
    if ticket.game:
        query = "?unattended" if requests.is_unattended(request) else ""
        return requests.go_to(request, ticket.game.get_absolute_url() + query)
    context = {
        "rules_name": _(RULES[ticket.rules_key].name),
        "offers_bot": timezone.now() - ticket.created_at >= matchmaking.OFFER_BOT_AFTER,
        "follows_tap": not requests.is_unattended(request),
    }
    if not requests.is_htmx(request):
        return render(request, "games/quick_match.html", context)
    if context["offers_bot"] and "offered" not in request.GET:
        return render(request, "games/quick_match_offer.html", context)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_POST
def step_away(request: HttpRequest) -> HttpResponse:
    if player := visitor_of(request).player:
        matchmaking.step_away(player)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_POST
def cancel(request: HttpRequest) -> HttpResponse:
    player = visitor_of(request).player
    return redirect((player and matchmaking.cancel(player)) or "home")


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
        game = matchmaking.cancel(player) or starting.start(
            player=player, mode=Mode.BOTS, rules=rules, level=level
        )
    return redirect(game or "home")
