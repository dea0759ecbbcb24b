"""What Teach me adds to a table."""

from dataclasses import dataclass, replace
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from coach import selectors
from coach.presenters import (
    SMALLEST_LOSS,
    calculator_url,
    marked_up_win,
    played_on_medium,
    ranked_moves,
)
from coach.wording import name_choice, reason_in
from coach.wording.names import decimal
from coach.wording.winning import fall_in_words, need_in_words, win_reason
from core.jinja import render
from games.models import Game
from games.presenters.commentary import comment_on
from games.presenters.table import Addition
from games.presenters.viewpoint import Viewpoint
from yatzy.position import Choice, Fill, Keep, Position
from yatzy.rules import THROWS_PER_TURN
from yatzy.solver import has_table
from yatzy.teaching import Lesson
from yatzy.teaching.stakes import Stakes, stakes_of
from yatzy.winning import Rivals, WinAdvice, rivals_in, win_advice

MOVES_EXPLAINED = 4
# The points lost that change the tone of a remark.
_CLOSE = 1
_COSTLY = 8


@dataclass(frozen=True, slots=True)
class Guidance:
    """Hops teaches the best mean, unless winning calls for another move."""

    lesson: Lesson
    rivals: Rivals
    win: WinAdvice | None
    """None in a game alone."""

    @classmethod
    def at(cls, position: Position, rivals: Rivals, saved: int) -> "Guidance":
        win = win_advice(position, rivals, throws=THROWS_PER_TURN + saved) if rivals else None
        return cls(Lesson(position), rivals, win)

    def stakes(self, choice: Choice | None = None) -> Stakes | None:
        if self.win is None:
            return None
        return stakes_of(self.lesson.position.sheet, self.lesson.advice, self.win, choice)

    @property
    def call(self) -> Stakes | None:
        stakes = self.stakes()
        return stakes if stakes and stakes.calls_for_another else None

    @property
    def best(self) -> Choice:
        return call.best if (call := self.call) else self.lesson.advice.best.choice


@dataclass(frozen=True, slots=True)
class WorseMove:
    guidance: Guidance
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
    rivals = selectors.rivals_then(view.game, seat, decision)
    guidance, played = Guidance.at(decision.position, rivals, decision.saved), decision.choice
    loss, stakes = guidance.lesson.advice.loss(played), guidance.stakes(played)
    if stakes and stakes.calls_for_another:
        if stakes.is_as_good(stakes.chosen):
            return None
        remark = fall_in_words(stakes)
    elif loss < SMALLEST_LOSS or (stakes and stakes.beats_the_mean):
        return None
    else:
        remark = _remark_on(played, loss, name="" if view.is_you(seat) else view.name(seat))
    return WorseMove(guidance, played, remark, decision.version == view.game.version)


def _advice(view: Viewpoint, worse: WorseMove | None) -> Addition:
    state, turn, position = view.state, view.state.turn, view.state.position
    guidance = Guidance.at(position, rivals_in(state), state.mover.saved_throws)
    best, now = guidance.best, _ranking(guidance)
    if call := guidance.call:
        reason = marked_up_win(position, call, guidance.rivals)
        said = f"{need_in_words(position.sheet, guidance.rivals)} {win_reason(position, call)}"
    else:
        reason, said = now["moves"][0].reason, reason_in(guidance.lesson, best)
    is_joker = position.sheet.is_joker(turn.dice)
    marked_dice = best.positions(turn.dice, prefer=turn.kept) if isinstance(best, Keep) else ()
    line = render(
        "coach/table/line.jinja",
        remark=worse and worse.remark,
        reason=reason,
        let_go=_let_go(best),
    )
    joker = comment_on(view).line if is_joker else ""
    before = worse and _ranking(worse.guidance, worse.played, explained=1)
    spoken = [worse.remark if worse and worse.is_news else "", said]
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
    best = name_choice(worse.guidance.lesson.position, worse.guidance.best)
    better = _("My move: %(move)s.") % {"move": best}
    before = _ranking(worse.guidance, worse.played)
    return Addition(
        line=render("coach/table/line.jinja", remark=worse.remark, reason=better, let_go=""),
        spoken=f"{worse.remark} {better}" if worse.is_news else "",
        panel=render("coach/table/why.jinja", now=None, before=before),
    )


def _ranking(
    guidance: Guidance, played: Choice | None = None, explained: int = MOVES_EXPLAINED
) -> dict[str, Any]:
    """The chances are listed only where they decide, and Hops's move then comes first."""
    lesson, win = guidance.lesson, guidance.win if guidance.call else None
    moves = ranked_moves(lesson, explained=explained, played=played, only_explained=True, win=win)
    return {
        "dice": [str(face) for face in lesson.position.dice],
        "moves": sorted(moves, key=lambda move: not move.wins_most),
        "calculator_url": calculator_url(lesson.position, guidance.rivals),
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
