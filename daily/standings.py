"""Reading a day's results. Nothing is stored twice, so a void changes every figure at once."""

from dataclasses import dataclass

from django.db.models import (
    Case,
    Count,
    Exists,
    F,
    Func,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    When,
    Window,
)
from django.db.models.functions import Rank

from accounts.models import Player
from daily.models import Attempt, Challenge, Entry, suspected, voided


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    """Equal scores share one. For a score that is off the board, where it would stand."""
    out_of: int
    percentile: int | None
    """The share of the day's other results, guests' too, that are lower. None if there are none."""


@dataclass(frozen=True, slots=True)
class Turnout:
    players: int
    members: int
    finished: int
    flagged: int
    voided: int

    @property
    def guests(self) -> int:
        return self.players - self.members

    @property
    def completion(self) -> int:
        """In per cent."""
        return round(100 * self.finished / self.players) if self.players else 0


def attempt_of(player: Player | None, challenge: Challenge) -> Attempt | None:
    if player is None or challenge.pk is None:
        return None
    return challenge.attempts.own().filter(player=player).first()


def board(challenge: Challenge) -> QuerySet[Attempt]:
    """Best first, each with its `rank`."""
    ranked = challenge.attempts.ranked().with_rulings().select_related("player__user")
    rank = Window(Rank(), order_by=F("total").desc())
    return ranked.annotate(rank=rank).best_first()


def with_ranks(attempts: QuerySet[Attempt]) -> QuerySet[Attempt]:
    """Gives attempts of any days a `rank`, which is None for those that are off the board."""
    better = Attempt.objects.ranked().filter(
        challenge=OuterRef("challenge"), total__gt=OuterRef("total")
    )
    rank = Subquery(better.values(n=Func("pk", function="COUNT"))) + 1
    is_on_board = Exists(Attempt.objects.ranked().filter(pk=OuterRef("pk")))
    return attempts.annotate(rank=Case(When(is_on_board, then=rank)))


def standing_of(challenge: Challenge, total: int, *, own: Attempt | None = None) -> Standing:
    """Among the day's results other than `own`."""
    others = challenge.attempts.compared().exclude(pk=own.pk if own else 0)
    counts = others.aggregate(
        results=Count("pk"),
        lower=Count("pk", filter=Q(total__lt=total)),
        ranked=Count("pk", filter=Q(entry=Entry.RANKED)),
        higher=Count("pk", filter=Q(entry=Entry.RANKED, total__gt=total)),
    )
    percentile = 100 * counts["lower"] // counts["results"] if counts["results"] else None
    return Standing(counts["higher"] + 1, counts["ranked"] + 1, percentile)


def totals(challenge: Challenge) -> list[int]:
    found = challenge.attempts.compared().values_list("total", flat=True)
    return [total for total in found if total is not None]


def turnout(challenge: Challenge) -> Turnout:
    counts = challenge.attempts.own().aggregate(
        players=Count("pk"),
        members=Count("pk", filter=~Q(entry=Entry.GUEST)),
        finished=Count("total"),
        flagged=Count("pk", filter=suspected()),
        voided=Count("pk", filter=voided()),
    )
    return Turnout(**counts)
