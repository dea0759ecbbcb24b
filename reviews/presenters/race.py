"""Who was winning: each player's chance after every box, and the moments that moved it most."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from charts import Line, Point, line_chart
from coach.wording import name_choice
from coach.wording.names import percent
from coach.wording.winning import chances_apart
from games.presenters.viewpoint import Viewpoint
from reviews.presenters.scenes import stand_in_for
from yatzy.review import Decision, Event, Review
from yatzy.review.results import SMALLEST_MISTAKE

SMALLEST_SWING = 0.01
MOST_PRAISED = 2


class _Moment(NamedTuple):
    decision: Decision
    """For a throw, the one that was made on its dice."""
    before: float
    after: float
    is_throw: bool

    @property
    def size(self) -> float:
        return abs(self.after - self.before)

    @property
    def turn(self) -> tuple[int, int]:
        return self.decision.event.seat, self.decision.event.turn


@dataclass(frozen=True, slots=True)
class TurningPoint:
    mark: str
    title: str
    what: str
    who: str
    before: str
    after: str
    tone: str
    move: str


@dataclass(frozen=True, slots=True)
class Race:
    chart: SafeString
    turning_points: list[TurningPoint]
    note: str


def present_race(view: Viewpoint, review: Review) -> Race | None:
    """None for a game alone."""
    if not review.chances:
        return None
    throw, choice = _biggest(_throws(review)), _biggest(_choices(review))
    titled = [(_("The biggest throw"), moment) for moment in throw]
    titled += [(_title_of(moment), moment) for moment in choice]
    titled += [(_("Well judged"), moment) for moment in _praised(view, review, but=choice)]
    # Moments of one turn share its place on the chart, and so its mark.
    marks: dict[tuple[int, int], str] = {}
    for _title, moment in titled:
        marks.setdefault(moment.turn, str(len(marks) + 1))
    points = [_turning_point(view, title, moment, marks[moment.turn]) for title, moment in titled]
    note = "" if choice else _("No choice moved the chance to win by as much as 1%.")
    return Race(_chart(view, review, marks), points, note)


def _throws(review: Review) -> list[_Moment]:
    found, thrown = [], None
    decisions = iter(review.decisions)
    for event in review.events:
        if event.choice is not None:
            decision = next(decisions)
            if thrown:
                found.append(_Moment(decision, *thrown, is_throw=True))
            thrown = None
        thrown = event.verdict.throw or thrown
    return found


def _choices(review: Review) -> list[_Moment]:
    """A gamble is set beside the best mean, and any other choice beside the best for winning."""
    return [
        _Moment(decision, stakes.by_mean if verdict.gamble else stakes.most, stakes.chosen, False)
        for decision in review.decisions
        if (stakes := (verdict := decision.event.verdict).stakes)
    ]


def _biggest(moments: list[_Moment]) -> list[_Moment]:
    """One, or none that is worth naming."""
    biggest = max(moments, key=lambda moment: moment.size)
    return [biggest] if biggest.size >= SMALLEST_SWING else []


def _praised(view: Viewpoint, review: Review, but: list[_Moment]) -> list[_Moment]:
    """The viewer's own come first."""
    gambles = [
        moment
        for moment in _choices(review)
        if moment.decision.event.verdict.gamble and moment.decision.loss >= SMALLEST_MISTAKE
        if moment not in but
    ]
    gambles.sort(key=lambda moment: (not view.is_you(moment.decision.event.seat), -moment.size))
    return gambles[:MOST_PRAISED]


def _title_of(choice: _Moment) -> str:
    if choice.decision.event.verdict.gamble:
        return _("The biggest choice, and well judged")
    return _("The biggest choice")


def _turning_point(view: Viewpoint, title: str, moment: _Moment, mark: str) -> TurningPoint:
    decision, event = moment.decision, moment.decision.event
    name = stand_in_for(view, event.seat) if event.by_stand_in else view.name(event.seat)
    before, after = chances_apart(moment.before, moment.after)
    if moment.is_throw:
        what = "-".join(map(str, sorted(decision.position.dice)))
    else:
        what = name_choice(decision.position, decision.choice)
    return TurningPoint(
        mark=mark,
        title=title,
        what=what,
        who=_("%(name)s, turn %(turn)d") % {"name": name, "turn": event.turn + 1},
        before=before,
        after=after,
        tone="is-up" if moment.after > moment.before else "is-down",
        move=str(decision.number),
    )


def _chart(view: Viewpoint, review: Review, marks: dict[tuple[int, int], str]) -> SafeString:
    opening, seats = len(view.game.setup.opening), len(review.chances)
    boxes = [event for event in review.events if event.verdict.chances]

    def point(seat: int, count: int, box: Event) -> Point:
        plain = Point(opening + count / seats, 100 * box.verdict.chances[seat])
        return replace(plain, mark=marks.get((seat, box.turn), "")) if box.seat == seat else plain

    lines = [
        Line(
            view.name(seat),
            [Point(opening, 100 * start), *(point(seat, *box) for box in enumerate(boxes, 1))],
        )
        for seat, start in enumerate(review.chances)
    ]
    return line_chart(
        key="race",
        title=_("Chance to win"),
        description=_("The chance to win after each box, with good play from there on."),
        lines=lines,
        x_title=_("Turn"),
        y_label=lambda share: percent(share / 100),
    )
