"""Coming to a table and leaving it, playing again, and reacting."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from accounts.blocks import all_apart_from
from accounts.services import name_guest
from accounts.visitors import visitor_of
from core import requests
from core.refusals import Refusal, Stale, require_valid
from games import limits, live
from games.access import visible_game
from games.forms import JoinForm, ReactionForm, StartWithBotsForm, WithdrawForm
from games.models import Game, Level, Status
from games.services import arrivals, challenges, lobby, play, rematch
from games.views.play import Action, change_game, go_to_game, seated_action


@require_POST
def join(request: HttpRequest, game_id: str) -> HttpResponse:
    visitor = visitor_of(request)

    def take_seat(game: Game) -> None:
        if game.seats_of(visitor.player):
            return
        limits.JOINING.spend(requests.client_address(request))
        form = JoinForm(request.POST, game.rules)
        require_valid(form)
        lobby.require_seat_for(game, visitor.player)
        player = visitor.ensure_player()
        name_guest(player, form.cleaned_data["name"])
        lobby.join(game=game, player=player)

    return change_game(request, game_id, take_seat)


@require_POST
def decline(request: HttpRequest, game_id: str) -> HttpResponse:
    player = visitor_of(request).player

    def say_no(game: Game) -> HttpResponse | None:
        challenges.decline(game=game, player=player)
        is_from_inbox = request.GET.get("then") == "inbox"
        return requests.go_to(request, reverse("inbox")) if is_from_inbox else None

    return change_game(request, game_id, say_no)


@seated_action(WithdrawForm)
def withdraw_challenge(action: Action) -> None:
    challenges.withdraw(game=action.game, player=action.player, hold_id=action.fields["hold"])


@seated_action(StartWithBotsForm)
def start_with_bots(action: Action) -> None:
    level = action.fields["level"] or Level.MEDIUM
    lobby.start_with_bots(game=action.game, player=action.player, level=level)


@seated_action()
def step_away(action: Action) -> HttpResponse:
    arrivals.step_away(game=action.game, player=action.player)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@seated_action(ReactionForm)
def react(action: Action) -> HttpResponse | None:
    game = action.game
    if not game.setup.is_online:
        raise Refusal(_("Reactions are for online games."))
    limits.REACTING.spend(action.player.pk)
    seat, hidden_from = game.seats_of(action.player)[0], all_apart_from(action.player.pk)
    live.react(game.id, seat, action.fields["reaction"], hidden_from)
    return HttpResponse(status=HTTPStatus.NO_CONTENT) if requests.is_htmx(action.request) else None


@require_safe
@cache_control(private=True, max_age=3600)
def qr_code(request: HttpRequest, game_id: str) -> HttpResponse:
    return requests.qr_code(request, visible_game(request, game_id).get_absolute_url())


@seated_action()
def give_up(action: Action) -> HttpResponse | None:
    is_lobby = action.game.status == Status.WAITING
    if action.request.POST.get("lobby") and not is_lobby:
        raise Stale(_("The game has started in the meantime, and you still have your seat."))
    (lobby.leave if is_lobby else play.give_up)(game=action.game, player=action.player)
    return _after_leaving(action, go_home=is_lobby)


@seated_action()
def call_off(action: Action) -> HttpResponse | None:
    arrivals.ask_to_call_off(game=action.game, player=action.player)
    return _after_leaving(action)


def _after_leaving(action: Action, *, go_home: bool = False) -> HttpResponse | None:
    if go_home or action.request.POST.get("then") == "home":
        return requests.go_to(action.request, reverse("home"))
    return None


@seated_action()
def reclaim(action: Action) -> None:
    play.reclaim(game=action.game, player=action.player)


@seated_action()
def play_again(action: Action) -> HttpResponse | None:
    limits.CREATING.spend(requests.client_address(action.request))
    new_game = rematch.ask(game=action.game, player=action.player)
    return go_to_game(action.request, new_game) if new_game else None


@seated_action()
def withdraw_rematch(action: Action) -> None:
    rematch.withdraw(game=action.game, player=action.player)


@seated_action()
def decline_rematch(action: Action) -> HttpResponse:
    rematch.decline(game=action.game, player=action.player)
    return requests.go_to(action.request, reverse("inbox"))
