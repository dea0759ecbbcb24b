"""What Teach me adds to a table."""

from dataclasses import dataclass, replace
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from coach import selectors
from coach.presenters import SMALLEST_LOSS, calculator_url, played_on_medium, ranked_moves
from coach.wording import name_choice, reason_in
from coach.wording.names import decimal
from core.jinja import render
from games.models import Game
from games.presenters.commentary import comment_on
from games.presenters.table import Addition
from games.presenters.viewpoint import Viewpoint
from yatzy.position import Choice, Fill, Keep
from yatzy.solver import has_table
from yatzy.teaching import Lesson

MOVES_EXPLAINED = 4
# The points lost that change the tone of a remark.
_CLOSE = 1
_COSTLY = 8


@dataclass(frozen=True, slots=True)
class WorseMove:
    lesson: Lesson
    played: Choice
    remark: str
    is_news: bool
    """The table has not changed since, so a screen reader has yet to hear of it."""


def addition(game: Game, seats: tuple[int, ...]) -> Addition | None:
    if game.is_over and (words := played_on_medium(game)):
        return Addition(ending=render("coach/table/medium.jinja", words=words))
    if not seats or selectors.why_not_taught(game):
        return None
    view, taught = Viewpoint(game, seats), selectors.taught_seats(game, seats)
    seat = selectors.switch_seat(game, seats)
    # Until the table comes, the page says that the advice is on its way.
    shown = _lesson(view, seat, taught) if taught and has_table(game.rules) else None
    return replace(shown or Addition(), tool=_switch(view, seat, is_on=seat in taught))


def _lesson(view: Viewpoint, seat: int, taught: set[int]) -> Addition | None:
    if view.may_move and view.has_dice:
        return _advice(view, _worse_move(view, seat)) if seat in taught else None
    if (scorer := _last_to_score(view)) in taught and (worse := _worse_move(view, scorer)):
        return _looking_back(worse)
    return None


def _last_to_score(view: Viewpoint) -> int:
    """Of the viewer's seats. A remark thus stays up through the bots' turns."""
    last = view.state.last_score
    return last.turn.seat if last and last.turn.seat in view.seats else view.seats[0]


def _worse_move(view: Viewpoint, seat: int) -> WorseMove | None:
    decision = selectors.last_decision(view.game, seat)
    if decision is None:
        return None
    lesson = Lesson(decision.position)
    loss = lesson.advice.loss(decision.choice)
    if loss < SMALLEST_LOSS:
        return None
    remark = _remark_on(decision.choice, loss, name="" if view.is_you(seat) else view.name(seat))
    return WorseMove(lesson, decision.choice, remark, decision.version == view.game.version)


def _advice(view: Viewpoint, worse: WorseMove | None) -> Addition:
    lesson, turn = Lesson(view.state.position), view.state.turn
    best = lesson.advice.best.choice
    now = _ranking(lesson)
    is_joker = lesson.position.sheet.is_joker(turn.dice)
    marked_dice = best.positions(turn.dice, prefer=turn.kept) if isinstance(best, Keep) else ()
    line = render(
        "coach/table/line.jinja",
        remark=worse and worse.remark,
        reason=now["moves"][0].reason,
        let_go=_let_go(best),
    )
    joker = comment_on(view).line if is_joker else ""
    before = worse and _ranking(worse.lesson, worse.played, explained=1)
    spoken = [worse.remark if worse and worse.is_news else "", reason_in(lesson, best)]
    spare = [str(turn.dice[index]) for index in turn.kept if index not in marked_dice]
    if spare and isinstance(best, Keep):
        spoken.append(_("Let go of %(dice)s.") % {"dice": ", ".join(spare)})
    return Addition(
        line=line,
        spoken=" ".join(filter(None, spoken)),
        marked_dice=marked_dice,
        marked_box=best.box if isinstance(best, Fill) else "",
        panel=render("coach/table/why.jinja", now=now, joker=joker, before=before),
    )


def _let_go(best: Choice) -> str:
    """Keeping a die sends no request, so the stylesheet decides when this shows."""
    if isinstance(best, Fill):
        return ""
    return _("Let go of the unmarked dice.") if best.faces else _("Let go of the kept dice first.")


def _looking_back(worse: WorseMove) -> Addition:
    best = name_choice(worse.lesson.position, worse.lesson.advice.best.choice)
    better = _("My move: %(move)s.") % {"move": best}
    before = _ranking(worse.lesson, worse.played)
    return Addition(
        line=render("coach/table/line.jinja", remark=worse.remark, reason=better, let_go=""),
        spoken=f"{worse.remark} {better}" if worse.is_news else "",
        panel=render("coach/table/why.jinja", now=None, before=before),
    )


def _ranking(
    lesson: Lesson, played: Choice | None = None, explained: int = MOVES_EXPLAINED
) -> dict[str, Any]:
    return {
        "dice": [str(face) for face in lesson.position.dice],
        "moves": ranked_moves(lesson, explained=explained, played=played, only_explained=True),
        "calculator_url": calculator_url(lesson.position),
    }


def _switch(view: Viewpoint, seat: int, *, is_on: bool) -> SafeString:
    label = _("Teach me") if view.is_you(seat) else _("Teach %(name)s") % {"name": view.name(seat)}
    must_ask = not view.game.seating[seat].assisted
    return render("coach/table/switch.jinja", label=label, is_on=is_on, must_ask=must_ask)


def _remark_on(choice: Choice, loss: float, *, name: str = "") -> str:
    """After a keep it is short, since the advice for the new dice follows it."""
    values = {"points": decimal(loss), "name": name}
    return (_on_keep(loss) if isinstance(choice, Keep) else _on_box(loss, name)) % values


def _on_keep(loss: float) -> str:
    if loss < _CLOSE:
        return _("Close! That cost %(points)s points.")
    if loss < _COSTLY:
        return _("Good try. That cost %(points)s points.")
    return _("Chin up! That cost %(points)s points.")


def _on_box(loss: float, name: str) -> str:
    if name:
        return _("Good try, %(name)s. Your box gave away %(points)s points.")
    if loss < _CLOSE:
        return _("Close! Your box gave away just %(points)s points.")
    if loss < _COSTLY:
        return _("Good try. Your box gave away %(points)s points.")
    return _("Chin up! Your box gave away %(points)s points.")
