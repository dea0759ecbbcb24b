"""A move's request: the one gate that every change to a game goes through, and its answer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.visitors import visitor_of
from core.errors import error_response
from core.refusals import Refusal, require_valid
from core.requests import is_htmx
from games import access
from games.forms import MoveForm, RollForm, ScoreForm, TableForm
from games.models import Game
from games.services import play
from games.views.table import table_fragment, table_page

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
        with play.locked(game_id) as game:
            response = change(game)
    except Game.DoesNotExist as error:
        raise Http404 from error
    except Refusal as refusal:
        return refused(request, game, refusal)
    return response or accepted(request, game)


def seated_action(
    form_class: type[TableForm] = TableForm,
) -> Callable[[Callable[[Action], HttpResponse | None]], GameView]:
    """Checks the seat, the fields and a move's version, in the order that the API promises."""

    def decorate(act: Callable[[Action], HttpResponse | None]) -> GameView:
        @wraps(act)
        def view(request: HttpRequest, game_id: str) -> HttpResponse:
            visiting_player = visitor_of(request).player

            def check_and_act(game: Game) -> HttpResponse | None:
                player = play.require_seat(game, visiting_player)
                form = form_class(request.POST, game.rules)
                require_valid(form)
                if isinstance(form, MoveForm):
                    play.require_version(game, form.cleaned_data["version"])
                return act(Action(request, game, player, form.cleaned_data))

            return change_game(request, game_id, check_and_act)

        return require_POST(view)

    return decorate


@seated_action(RollForm)
def roll(action: Action) -> None:
    keep, salt = action.fields["keep"], action.fields["salt"]
    play.roll(game=action.game, player=action.player, keep=keep, salt=salt)


@seated_action(ScoreForm)
def score(action: Action) -> None:
    box, confirmed = action.fields["box"], action.fields["confirm"]
    play.score(game=action.game, player=action.player, box=box, confirmed=confirmed)


@seated_action(MoveForm)
def take_back(action: Action) -> None:
    play.take_back(game=action.game, player=action.player)


@seated_action()
def wave_bot_on(action: Action) -> None:
    play.wave_bot_on(action.game)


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
