"""The one gate that every request to change a game goes through."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.visitors import visitor_of
from games.forms.table import MoveForm, TableForm
from games.models import Game
from games.refusals import Refusal, require_valid
from games.services import changes, turns
from games.shared_tables import shared_table
from games.views import responses

GameView = Callable[[HttpRequest, str], HttpResponse]


@dataclass(frozen=True, slots=True)
class Action:
    request: HttpRequest
    game: Game
    player: Player
    fields: dict[str, Any]


def change_game(
    request: HttpRequest, game_id: str, change: Callable[[Game], HttpResponse | None]
) -> HttpResponse:
    """Run `change` on the locked game. Unless it answers itself, the answer is the table."""
    try:
        with changes.locked(game_id) as game:
            # Before the change, so that the sockets have the game by the time of its push.
            transaction.on_commit(partial(shared_table(game.id).share, game))
            response = change(game)
    except Game.DoesNotExist as error:
        raise Http404 from error
    except Refusal as refusal:
        return responses.refused(request, game, refusal)
    return response or responses.accepted(request, game)


def seated_action(
    form_class: type[TableForm] = TableForm,
) -> Callable[[Callable[[Action], HttpResponse | None]], GameView]:
    """Checks the seat, the fields and a move's version, in the order that the API promises."""

    def decorate(act: Callable[[Action], HttpResponse | None]) -> GameView:
        @wraps(act)
        def view(request: HttpRequest, game_id: str) -> HttpResponse:
            visiting_player = visitor_of(request).player

            def check_and_act(game: Game) -> HttpResponse | None:
                player = turns.require_seat(game, visiting_player)
                form = form_class(request.POST, game.rules)
                require_valid(form)
                if isinstance(form, MoveForm):
                    turns.require_version(game, form.cleaned_data["version"])
                return act(Action(request, game, player, form.cleaned_data))

            return change_game(request, game_id, check_and_act)

        return require_POST(view)

    return decorate
