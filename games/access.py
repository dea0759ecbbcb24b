"""Who may see a game: whoever has the link, unless an app has a rule against it."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.visitors import visitor_of
from core import hooks
from core.refusals import NotAllowed, NotFound
from core.statements import Lookup
from games.models import Game

_GAME = Lookup(Game, "id")


def game_by_id(game_id: str) -> Game:
    game = _GAME.first(game_id)
    if game is None:
        raise NotFound(
            _("There is no game with that id. If it was a link, check that all of it came.")
        )
    return game


def reason_to_hide(game: Game, player: Player | None) -> str | None:
    return next(filter(None, (rule(game, player) for rule in hooks.viewing_rules)), None)


def require_visible(game: Game, player: Player | None) -> None:
    if reason := reason_to_hide(game, player):
        raise NotAllowed(reason)


def visible_game(request: HttpRequest, game_id: str) -> Game:
    game = game_by_id(game_id)
    require_visible(game, visitor_of(request).player)
    return game
