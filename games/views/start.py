from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.visitors import visitor_of
from core import requests, solving
from core.refusals import Refusal, require_valid
from games import limits
from games.forms import ChallengeForm, StartForm
from games.models import Game
from games.services import starting
from games.sheet_choices import keys_of
from games.views import challenge
from games.views.play import go_to_game


@require_POST
def new_game(request: HttpRequest) -> HttpResponse:
    if ChallengeForm.is_meant_by(request.POST):
        return challenge.send(request)
    visitor, asked_at = visitor_of(request), timezone.now()
    form = StartForm(request.POST, player=visitor.preferences)
    try:
        require_valid(form)
        limits.CREATING.spend(requests.client_address(request))
        solving.ask_for(request, form.chosen_rules)
        game = _start(visitor.ensure_player(), form)
    except Refusal as refusal:
        if requests.is_htmx(request):
            raise
        context = {"start_form": form.make_offer(), "problem": str(refusal)}
        return render(request, "games/start.html", context, status=refusal.status)
    if game is None:
        return requests.go_to(request, reverse("quick-match"))
    if game.created_at < asked_at:
        messages.info(request, _("You are still in this game, so no new match was started."))
    return go_to_game(request, game)


def _start(player: Player, form: StartForm) -> Game | None:
    choices = form.cleaned_data
    starting.remember(player, choices)
    return starting.start(
        player=player,
        mode=choices["mode"],
        rules=form.chosen_rules,
        names=form.names,
        also=keys_of(choices.get("also", [])),
        stays=choices.get("stay", False),
        is_open_offer=choices.get("open", False),
        **{key: choices[key] for key in ("players", "level", "pace") if choices.get(key)},
    )
