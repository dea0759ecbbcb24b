"""What only a table with people on other devices needs."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from accounts.services import name_guest
from accounts.visitors import visitor_of
from games import limits, live
from games.access import visible_game
from games.forms.table import JoinForm, ReactionForm, StartWithBotsForm
from games.models import Game, Level
from games.refusals import Refusal, require_valid
from games.services import arrivals, lobby
from games.views import links, requests
from games.views.gate import Action, change_game, seated_action


@require_POST
def join(request: HttpRequest, game_id: str) -> HttpResponse:
    visitor = visitor_of(request)

    def take_seat(game: Game) -> None:
        if game.seats_of(visitor.player):
            return
        limits.JOINING.spend(requests.client_address(request))
        form = JoinForm(request.POST, game.rules)
        require_valid(form)
        lobby.require_free_seat(game)
        player = visitor.ensure_player()
        name_guest(player, form.cleaned_data["name"])
        lobby.join(game=game, player=player)

    return change_game(request, game_id, take_seat)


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
    if not game.is_online:
        raise Refusal(_("Reactions are for online games."))
    limits.REACTING.spend(action.player.pk)
    live.react(game.id, game.seats_of(action.player)[0], action.fields["reaction"])
    return HttpResponse(status=HTTPStatus.NO_CONTENT) if requests.is_htmx(action.request) else None


@require_safe
@cache_control(private=True, max_age=3600)
def qr_code(request: HttpRequest, game_id: str) -> HttpResponse:
    return links.qr_code(request, visible_game(request, game_id).get_absolute_url())
