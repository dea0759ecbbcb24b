"""Playing: each view turns a checked form into one service call."""

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games import limits
from games.forms.table import MoveForm, RollForm, ScoreForm
from games.models import Status
from games.refusals import Stale
from games.services import arrivals, lobby, rematch, turns
from games.views import links, requests, responses
from games.views.gate import Action, seated_action


@seated_action(RollForm)
def roll(action: Action) -> None:
    keep, salt = action.fields["keep"], action.fields["salt"]
    turns.roll(game=action.game, player=action.player, keep=keep, salt=salt)


@seated_action(ScoreForm)
def score(action: Action) -> None:
    box, confirmed = action.fields["box"], action.fields["confirm"]
    turns.score(game=action.game, player=action.player, box=box, confirmed=confirmed)


@seated_action(MoveForm)
def take_back(action: Action) -> None:
    turns.take_back(game=action.game, player=action.player)


@seated_action()
def wave_bot_on(action: Action) -> None:
    turns.wave_bot_on(action.game)


@seated_action()
def give_up(action: Action) -> HttpResponse | None:
    is_lobby = action.game.status == Status.WAITING
    if action.request.POST.get("lobby") and not is_lobby:
        raise Stale(_("The game has started in the meantime, and you still have your seat."))
    (lobby.leave if is_lobby else turns.give_up)(game=action.game, player=action.player)
    return _after_leaving(action, go_home=is_lobby)


@seated_action()
def call_off(action: Action) -> HttpResponse | None:
    arrivals.ask_to_call_off(game=action.game, player=action.player)
    return _after_leaving(action)


def _after_leaving(action: Action, *, go_home: bool = False) -> HttpResponse | None:
    if go_home or action.request.POST.get("then") == "home":
        return links.go_to(action.request, reverse("home"))
    return None


@seated_action()
def reclaim(action: Action) -> None:
    turns.reclaim(game=action.game, player=action.player)


@seated_action()
def play_again(action: Action) -> HttpResponse | None:
    limits.CREATING.spend(requests.client_address(action.request))
    new_game = rematch.ask(game=action.game, player=action.player)
    return responses.go_to_game(action.request, new_game) if new_game else None


@seated_action()
def withdraw_rematch(action: Action) -> None:
    rematch.withdraw(game=action.game, player=action.player)
