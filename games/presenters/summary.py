"""An unfinished game, as one row of a list."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import Player
from games.models import Game, Status
from games.presenters.challenge import held_names
from games.presenters.clock import time_left_in_words
from games.presenters.commentary import awaited_names
from games.presenters.players import PlayerView, present_players
from games.presenters.seats import Leaving, present_leaving
from games.presenters.viewpoint import Viewpoint
from games.waiting import is_on_offer
from houses.selectors import Shelf


@dataclass(frozen=True, slots=True)
class Summary:
    game: Game
    title: str
    details: list[str]
    picture: PlayerView
    badge: str
    """Says that others are waiting for this player."""
    leaving: Leaving | None


def summarise(game: Game, player: Player, shelf: Shelf) -> Summary:
    view = Viewpoint(game, game.seats_of(player))
    players = present_players(view)
    others = [other for index, other in enumerate(players) if not view.is_you(index)]
    names = ", ".join(other.name for other in others)
    title = _("With %(names)s") % {"names": names} if others else game.get_mode_display()
    if game.held and not others:
        title = _("Challenge to %(names)s") % {"names": held_names(game)}
    return Summary(
        game=game,
        title=names if game.setup.on_one_device else title,
        details=[shelf.title(game.rules), _progress(view)],
        picture=(others or players)[0],
        badge=_badge(view),
        leaving=present_leaving(view),
    )


def _badge(view: Viewpoint) -> str:
    if view.is_awaited:
        return _("Waiting for you")
    return _("Your move") if view.may_move and view.game.setup.is_online else ""


def _progress(view: Viewpoint) -> str:
    if is_on_offer(view.game):
        return _("Open offer")
    if view.game.status == Status.WAITING:
        return view.game.get_status_display()
    if view.state.seats[view.seats[0]].forfeit:
        return _("A bot has your seat.")
    if view.game.awaited and not view.is_awaited:
        return _("Waiting for %(names)s…") % {"names": awaited_names(view)}
    if view.may_move and (left := time_left_in_words(view.game)):
        return left
    turn = view.state.mover.sheet.turns_played + 1
    return _("Turn %(turn)d of %(turns)d") % {"turn": turn, "turns": len(view.game.rules.boxes)}
