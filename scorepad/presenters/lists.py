"""A keeper's pads, as other pages list them."""

from datetime import datetime
from typing import NamedTuple

from accounts.models import Player
from houses.selectors import Shelf
from scorepad.models import ScorePad
from scorepad.presenters.commentary import headline
from scorepad.presenters.sheet import PadPlayer, present_players

MOST_WAITING = 3


class ListedPad(NamedTuple):
    url: str
    rules: str
    changed_at: datetime
    players: list[PadPlayer]
    headline: str
    is_finished: bool

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]


def list_pads(keeper: Player | None, pads: list[ScorePad]) -> list[ListedPad]:
    shelf = Shelf(keeper)
    return [_listed(pad, keeper, shelf) for pad in pads] if keeper else []


def waiting_pads(keeper: Player) -> list[ListedPad]:
    """The latest that are unfinished."""
    pads = keeper.score_pads.filter(results__isnull=True).order_by("-changed_at")[:MOST_WAITING]
    return [pad for pad in list_pads(keeper, list(pads)) if not pad.is_finished]


def _listed(pad: ScorePad, keeper: Player, shelf: Shelf) -> ListedPad:
    state = pad.state
    players = present_players(state, pad.names, keeper)
    words = headline(state, [player.name for player in players])
    title = shelf.title(pad.rules)
    return ListedPad(
        pad.get_absolute_url(), title, pad.changed_at, players, words, state.is_finished
    )
