"""The course of the game: each player's expected final score, and the turns that moved it most."""

from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from charts import Line, Point, line_chart
from core.sheets import box_name
from games.presenters.viewpoint import Viewpoint
from reviews.presenters.scenes import stand_in_for
from reviews.presenters.wording import signed, tone
from yatzy.review import Decision, Review, TurnReview

MOST_SWINGS = 4
SMALLEST_SWING = 8


@dataclass(frozen=True, slots=True)
class Swing:
    mark: str
    who: str
    what: str
    cause: str
    points: str
    tone: str
    move: str
    """Where the turn begins in the replay."""


def present_course(view: Viewpoint, review: Review) -> tuple[SafeString, list[Swing]]:
    turns = [turn for seat in review.seats for turn in seat.turns]
    biggest = sorted(turns, key=lambda turn: -abs(turn.change))[:MOST_SWINGS]
    big = [turn for turn in biggest if abs(turn.change) >= SMALLEST_SWING]
    big.sort(key=lambda turn: turn.decisions[0].number)
    swings = {
        turn.decisions[0].number: _swing(view, turn, str(mark)) for mark, turn in enumerate(big, 1)
    }
    opening = len(view.game.setup.opening)
    lines = [
        Line(
            view.name(index),
            [Point(opening, seat.start), *(_point(turn, swings) for turn in seat.turns)],
        )
        for index, seat in enumerate(review.seats)
    ]
    chart = line_chart(
        key="course",
        title=_("Expected final score"),
        description=_("What perfect play would average from there on, after each turn."),
        lines=lines,
        x_title=_("Turn"),
    )
    return chart, list(swings.values())


def _point(turn: TurnReview, swings: dict[int, Swing]) -> Point:
    first = turn.decisions[0]
    if swing := swings.get(first.number):
        return Point(first.event.turn + 1, turn.expected, swing.mark, swing.points)
    return Point(first.event.turn + 1, turn.expected)


def _swing(view: Viewpoint, turn: TurnReview, mark: str) -> Swing:
    first = turn.decisions[0]
    seat = first.event.seat
    name = stand_in_for(view, seat) if turn.by_stand_in else view.name(seat)
    return Swing(
        mark=mark,
        who=_("%(name)s, turn %(turn)d") % {"name": name, "turn": first.event.turn + 1},
        what=_ending(turn.decisions[-1]),
        cause=_cause(turn),
        points=signed(turn.change),
        tone=tone(turn.change),
        move=str(first.number),
    )


def _ending(last: Decision) -> str:
    before, after = last.position.sheet, last.event.step.after.seats[last.event.seat].sheet
    [(key, points)] = after.filled.items() - before.filled.items()
    if after.extra_yatzys > before.extra_yatzys:
        ending = _("An extra Yatzy, in %(box)s")
    elif after.bonus > before.bonus:
        ending = _("%(points)d in %(box)s won the bonus")
    elif before.rules.bonus and before.bonus_in_reach and not after.bonus_in_reach:
        ending = _("%(points)d in %(box)s lost the bonus")
    else:
        ending = _("%(points)d in %(box)s")
    return ending % {"points": points, "box": box_name(before.rules.box(key))}


def _cause(turn: TurnReview) -> str:
    if turn.change > 0:
        return _("extra roll") if turn.extra > turn.luck else _("good luck")
    return _("bad luck") if -turn.luck > turn.lost else _("choices")
