"""An unfinished game, as one row of a list."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import Player
from games.models import Game, Mode, Status
from games.presenters.clock import time_left_in_words
from games.presenters.players import PlayerView, present_players
from games.presenters.viewpoint import Viewpoint


@dataclass(frozen=True, slots=True)
class Summary:
    game: Game
    title: str
    details: list[str]
    picture: PlayerView
    is_own_move: bool
    is_lobby: bool


def summarise(game: Game, player: Player) -> Summary:
    view = Viewpoint(game, game.seats_of(player))
    players = present_players(view)
    others = [other for index, other in enumerate(players) if not view.is_you(index)]
    names = ", ".join(other.name for other in others)
    title = _("With %(names)s") % {"names": names} if others else game.get_mode_display()
    is_own_move = view.may_move and game.is_online
    return Summary(
        game=game,
        title=names if game.mode == Mode.LOCAL else title,
        details=[_(game.rules.name), time_left_in_words(game) if is_own_move else _progress(view)],
        picture=(others or players)[0],
        is_own_move=is_own_move,
        is_lobby=game.status == Status.WAITING,
    )


def _progress(view: Viewpoint) -> str:
    if view.game.status == Status.WAITING:
        return view.game.get_status_display()
    turn = view.state.mover.sheet.turns_played + 1
    return _("Turn %(turn)d of %(turns)d") % {"turn": turn, "turns": len(view.game.rules.boxes)}
