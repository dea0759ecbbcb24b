"""The list of who waits for a game, and the tap that joins one of them."""

from http import HTTPStatus

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Player
from accounts.visitors import visitor_of
from core import requests
from core.refusals import Refusal
from core.sheets import first_sheet
from games import limits, waiting
from games.models import Game, Level, Ticket
from games.presenters.waiting import waiters
from games.services import matchmaking, offers
from yatzy.rules import RULES

_LARGEST_ID = 2**63 - 1


class TapForm(forms.Form):
    ticket = forms.IntegerField(required=False, min_value=1, max_value=_LARGEST_ID)
    offer = forms.IntegerField(required=False, min_value=1, max_value=_LARGEST_ID)
    rules = forms.CharField(required=False)

    def names_someone(self) -> bool:
        if not self.is_valid():
            return False
        fields = self.cleaned_data
        return bool(fields["offer"] or (fields["ticket"] and fields["rules"] in RULES))


@require_safe
@never_cache
def listing(request: HttpRequest) -> HttpResponse:
    rows = waiters(visitor_of(request).player)
    return render(request, "games/waiting/list.html", {"waiters": rows})


@require_POST
def join(request: HttpRequest) -> HttpResponse:
    # One form serves the whole list, so each button says in its address whom it means.
    form, asked_at = TapForm(request.GET or request.POST), timezone.now()
    if not form.names_someone():
        raise Refusal(_("Choose one of those who are waiting."))
    limits.JOINING.spend(requests.client_address(request))
    player, fields = visitor_of(request).ensure_player(), form.cleaned_data
    game: Game | None
    if fields["offer"]:
        game = offers.take(player=player, offer_id=fields["offer"])
    else:
        rules = RULES[fields["rules"]]
        game = matchmaking.join(player=player, ticket_id=fields["ticket"], rules=rules)
        if game and game.created_at < asked_at and not game.awaited:
            messages.info(request, _("You are still in this game, so no new match was started."))
    if game is None:
        return _too_late(request, player, fields["rules"])
    return requests.go_to(request, game.get_absolute_url())


def _too_late(request: HttpRequest, player: Player, key: str) -> HttpResponse:
    """It reads the same whatever the reason, so that it gives no block away."""
    own: Ticket | None = waiting.queue().filter(player=player).first()
    if own:
        messages.info(
            request, _("They have just gone, or found a game. You are still in the queue.")
        )
        return requests.go_to(request, reverse("quick-match"))
    context = {
        "rules": RULES.get(key) or RULES.get(player.last_start.get("rules")) or first_sheet(),
        "level": player.last_start.get("level", Level.MEDIUM),
        "also": player.last_start.get("also", ()),
        "waiters": waiters(player),
    }
    return render(request, "games/waiting/too_late.html", context, status=HTTPStatus.CONFLICT)
