"""Three hints for a first game.

A push is shared and knows nobody's past, so every game's first two turns carry them, hidden. Only
the page of a first game loads the stylesheet that shows them.
"""

from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import Player
from games.models import Game
from games.presenters.viewpoint import Viewpoint
from games.selectors import has_played_another

_TURNS_WITH_HINTS = 2


class Hint(NamedTuple):
    number: str
    about: str
    """What it points at: dice, boxes or bonus."""
    text: str


def shows_hints(game: Game, viewer: Player, seats: tuple[int, ...]) -> bool:
    if not seats or game.is_over or _turns_taken(game, seats[0]) >= _TURNS_WITH_HINTS:
        return False
    return not has_played_another(viewer, game)


def present_hint(view: Viewpoint) -> Hint | None:
    """Only after a throw, where it stands in for the usual advice and hides no news."""
    turn, sheet = view.state.turn, view.state.mover.sheet
    if not (view.may_move and turn.dice and turn.seat == view.seats[0]):
        return None
    taken, rules = _turns_taken(view.game, turn.seat), sheet.rules
    if taken >= _TURNS_WITH_HINTS or sheet.is_joker(turn.dice):
        return None
    if not taken and turn.throws == 1:
        return Hint("1", "dice", _("Tap the dice that you want to keep, then roll the rest."))
    if not taken and rules.forced:
        return Hint("2", "boxes", _("The boxes are filled in order. Tap the marked one to score."))
    if not taken:
        return Hint("2", "boxes", _("Tap a box to take its points. Each box is used once."))
    if turn.throws > 1:
        return None
    if rules.bonus and sheet.bonus_in_reach and not sheet.bonus:
        text = _("Get %(threshold)d in Ones to Sixes for a bonus of %(bonus)d.")
        return Hint("3", "bonus", text % {"threshold": rules.bonus_threshold, "bonus": rules.bonus})
    return Hint("3", "boxes", _("The game ends when every box is filled."))


def _turns_taken(game: Game, seat: int) -> int:
    return game.state.seats[seat].sheet.turns_played - len(game.setup.opening)
