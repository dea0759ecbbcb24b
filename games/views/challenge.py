"""The page on which a member sets up a challenge, and sending it."""

from http import HTTPStatus

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.services import player_known_as
from accounts.visitors import visitor_of
from core import requests, solving
from core.refusals import Refusal, require_valid
from core.text import tidy
from games import limits
from games.forms import ChallengeForm
from games.presenters.challenge_page import present_choices
from games.services import challenges, starting
from games.views.play import go_to_game
from houses.fields import asked_rules
from yatzy.game import MAX_SEATS


@require_safe
@never_cache
@login_required
def page(request: HttpRequest) -> HttpResponse:
    return _page(request, request.GET, ChallengeForm())


def send(request: HttpRequest) -> HttpResponse:
    """For `new_game`, whose address it shares."""
    visitor, form = visitor_of(request), ChallengeForm(request.POST)
    challenges.require_member(visitor.preferences)
    player = visitor.ensure_player()
    try:
        require_valid(form)
        limits.CREATING.spend(requests.client_address(request))
        solving.ask_for(request, form.chosen_rules)
        choices = form.cleaned_data
        game = challenges.challenge(
            player=player,
            opponents=choices["opponent"],
            rules=form.chosen_rules,
            seat_count=choices["players"],
            pace=choices["pace"],
            rated=choices["rated"],
        )
    except Refusal as refusal:
        if requests.is_htmx(request):
            raise
        return _page(request, request.POST, form, refusal)
    starting.remember(player, {key: choices[key] for key in ("rules", "house", "pace")})
    return go_to_game(request, game)


def _page(
    request: HttpRequest, asked: QueryDict, form: ChallengeForm, refusal: Refusal | None = None
) -> HttpResponse:
    player = visitor_of(request).ensure_player()
    form.make_offer(player, asked_rules(request.GET))
    names = list(filter(None, map(tidy, asked.getlist("opponent"))))[:MAX_SEATS]
    named = {name: player_known_as(name) for name in names}
    context = {"form": form} | present_choices(player, named)
    if refusal:
        context["problem"] = str(refusal)
    status = refusal.status if refusal else HTTPStatus.OK
    return render(request, "games/challenge.html", context, status=status)
