"""Who may have an extra roll now."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.models import Game
from rewards.models import Feature, Viewing
from yatzy.setup import Allowed

EXTRA_ROLLS_PER_GAME = 3


def why_not_this_turn(game: Game) -> str | None:
    """What the game's own row has against an extra roll. It costs no query."""
    turn = game.state.turn
    if not game.setup.allows(Allowed.EXTRA_ROLL):
        return _("The extra roll is only for games alone, against bots or around one device.")
    if turn.extra_roll:
        return _("This turn has had its extra roll.")
    if turn.rolls_left:
        return _("An extra roll is for a turn with no throws left.")
    return None


def is_switched_on() -> bool:
    return not Feature.objects.filter(is_on=False).exists()


def extra_rolls_left(game: Game) -> int:
    """For the seat whose turn it is."""
    return EXTRA_ROLLS_PER_GAME - _movers_viewings(game).filter(is_granted=True).count()


def open_viewing(game: Game) -> Viewing | None:
    """The clip that was started in this turn, unless it has earned its throw."""
    viewings = _movers_viewings(game).select_related("clip")
    return viewings.filter(turn=game.state.mover.sheet.turns_played, is_granted=False).first()


def _movers_viewings(game: Game) -> QuerySet[Viewing]:
    return Viewing.objects.filter(game=game, seat=game.state.turn.seat)
