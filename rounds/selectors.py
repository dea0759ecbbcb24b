"""Reading a round's results, and who may look at its games."""

from dataclasses import dataclass

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from accounts.models import Player
from games.models import Game, Mode, Round
from rounds.models import Attempt, PlaysAs, suspected, voided


@dataclass(frozen=True, slots=True)
class Placing:
    rank: int
    """Equal scores share one. For a score that is off the board, where it would stand."""
    out_of: int
    percentile: int | None
    """The share of the other results, guests' too, that are lower. None if there are none."""


@dataclass(frozen=True, slots=True)
class Turnout:
    players: int
    guests: int
    finished: int
    flagged: int
    voided: int

    @property
    def completion(self) -> int:
        """In per cent."""
        return round(100 * self.finished / self.players) if self.players else 0


def placing_of(round: Round, total: int, *, own: Attempt | None) -> Placing:
    """Among the round's results other than `own`."""
    others = round.attempts.compared().exclude(pk=own.pk if own else 0)
    counts = others.aggregate(
        results=Count("pk"),
        lower=Count("pk", filter=Q(total__lt=total)),
        ranked=Count("pk", filter=Q(plays_as=PlaysAs.RANKED)),
        higher=Count("pk", filter=Q(plays_as=PlaysAs.RANKED, total__gt=total)),
    )
    percentile = 100 * counts["lower"] // counts["results"] if counts["results"] else None
    return Placing(counts["higher"] + 1, counts["ranked"] + 1, percentile)


def turnout(round: Round) -> Turnout:
    counts = round.attempts.own().aggregate(
        players=Count("pk"),
        guests=Count("pk", filter=Q(plays_as=PlaysAs.GUEST)),
        finished=Count("total"),
        flagged=Count("pk", filter=suspected()),
        voided=Count("pk", filter=voided()),
    )
    return Turnout(**counts)


def reason_to_hide(game: Game, player: Player | None) -> str | None:
    """An open round's dice are for those who can no longer gain by them, staff or not.

    Giving up is not finishing: it would be the quick way to look, and tell a friend.
    """
    if game.round is None or game.round.is_closed or game.seats_of(player):
        return None
    if player and player.attempts.finished().filter(round=game.round).exists():
        return None
    if game.mode == Mode.EVENT:
        return _(
            "This game is part of an event’s round that is still open, and it would give away the "
            "dice. Finish your own attempt first, or come back when the round has closed."
        )
    return _(
        "This game is part of a Daily that is still open, and it would give away the dice. "
        "Finish your own attempt first, or come back when the day has closed."
    )
