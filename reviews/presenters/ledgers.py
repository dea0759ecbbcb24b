"""Each player's way from the starting expectation to their total."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from charts.axes import percent
from coach.wording.names import decimal
from games.presenters.players import PlayerView
from games.presenters.viewpoint import Viewpoint
from reviews.presenters.figures import signed, tone
from yatzy.review import Review, SeatReview

_SHORTEST_SCALE = 30


@dataclass(frozen=True, slots=True)
class Part:
    name: str
    points: str
    tone: str
    bar_start: str
    bar_width: str


@dataclass(frozen=True, slots=True)
class Ledger:
    player: PlayerView
    start: str
    parts: list[Part]
    accuracy: str
    """Rounded down, so that 100 means perfect. Empty if a stand-in made every choice."""
    sound_choices: str
    perfect_score: str
    notes: list[str]


def present_ledgers(
    view: Viewpoint, players: list[PlayerView], review: Review, perfect_scores: list[int]
) -> list[Ledger]:
    sizes = [size for seat in review.seats for size in (abs(seat.luck), seat.lost, seat.extra)]
    scale = max(_SHORTEST_SCALE, *sizes)
    return [
        Ledger(
            player=player,
            start=decimal(seat.start),
            parts=_parts(seat, scale),
            accuracy="" if seat.accuracy is None else str(int(seat.accuracy)),
            sound_choices=_sound_choices(seat),
            perfect_score=str(perfect_score),
            notes=list(_notes(seat, perfect_score, assisted=held.assisted)),
        )
        for player, held, seat, perfect_score in zip(
            players, view.game.seating, review.seats, perfect_scores, strict=True
        )
    ]


def _parts(seat: SeatReview, scale: float) -> list[Part]:
    start, lost, extra = (round(figure, 1) for figure in (seat.start, seat.lost, seat.extra))
    # Luck takes up the rounding, so that the column adds up as it is shown.
    figures = {_("Luck"): seat.total - start + lost - extra, _("Points lost"): -lost}
    if extra:
        figures[_("Extra rolls")] = extra
    return [
        Part(
            name,
            signed(points),
            tone(points),
            bar_start=percent(50 + 50 * min(points, 0) / scale),
            bar_width=percent(50 * abs(points) / scale),
        )
        for name, points in figures.items()
    ]


def _sound_choices(seat: SeatReview) -> str:
    made = len(seat.own_decisions)
    if not made:
        return ""
    return _("Good choices: %(good)d of %(all)d") % {"good": made - len(seat.mistakes), "all": made}


def _notes(seat: SeatReview, perfect_score: int, *, assisted: bool) -> Iterator[str]:
    if seat.total > perfect_score and not seat.extra:
        yield _("Perfect play can’t see the dice coming, so a lucky choice can beat it.")
    if turns := sum(turn.by_stand_in for turn in seat.turns):
        yield _(
            "A bot stood in for %(turns)d of %(all)d turns. The accuracy leaves its choices out."
        ) % {"turns": turns, "all": len(seat.turns)}
    if assisted:
        yield _("Played with help from Teach me or an extra roll.")
