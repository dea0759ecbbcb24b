"""A position on the table, with what Hops says of the answer. Every kind of puzzle is one.

Until the answer is settled it is made from the position alone, so it can give nothing away.
"""

from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from accounts.labels import Label
from coach.presenters import calculator_url, marked_up_reason, marked_up_win
from coach.wording import name_choice
from coach.wording.names import decimal
from coach.wording.winning import chances_apart, rivals_in_words
from core.house_rules import differences, rules_title
from games.models import Game, Status
from games.presenters.tray import throws_left
from games.presenters.viewpoint import Viewpoint
from puzzles.forms import Answer, game_at
from reviews.presenters.scenes import present_position
from yatzy.position import Choice, Keep, Position
from yatzy.review.results import SMALLEST_MISTAKE
from yatzy.teaching import Lesson
from yatzy.teaching.stakes import Stakes, stakes_of
from yatzy.winning import Rivals, win_advice


@dataclass(frozen=True, slots=True)
class Remark:
    title: str
    mood: str
    lines: tuple[str, ...]
    best: Choice | None = None
    """Set once the answer is settled."""
    shortfall: str = ""
    """Of the move that was chosen, where the lines are about the best one."""

    @property
    def picture(self) -> str:
        return f"img/hops-{self.mood}.svg"


@dataclass(frozen=True, slots=True)
class _Column:
    index: str
    name: str
    label: Label


def present_board(
    position: Position, answer: Answer, *, played: Choice | None = None, rivals: Rivals = ()
) -> dict[str, Any]:
    """With the move that was `played` in a game, a wrong answer leads to another go.

    With `rivals` the right move is the one that wins most often.
    """
    lesson = Lesson(position)
    if rivals:
        win = win_advice(position, rivals)
        stakes = stakes_of(position.sheet, lesson.advice, win, answer.choice)
        is_solved = answer.choice is not None and stakes.is_as_good(stakes.chosen)
        remark = _remark_on_winning(position, answer, played, rivals, stakes)
    else:
        is_solved = answer.solves(position)
        remark = _remark(lesson, answer, played, is_solved=is_solved)
    shown = remark.best if answer.gives_up else None
    kept = shown.positions(position.dice) if isinstance(shown, Keep) else answer.kept
    state, sheet = game_at(position, kept), position.sheet
    # The table's presenters ask a game for its setup, so they get one that is never stored.
    view = Viewpoint(Game(setup=state.setup, status=Status.PLAYING), ())
    table = present_position(
        view,
        state,
        chosen=None if is_solved else answer.choice,
        marked=remark.best,
        is_playable=remark.best is None,
    )
    return table | {
        "sheet_owners": [_Column("0", _("Points"), Label(_("Points")))],
        "rules_name": rules_title(sheet.rules),
        "differences": differences(sheet.rules),
        "remark": remark,
        "is_settled": remark.best is not None,
        "is_solved": is_solved,
        "calculator_url": calculator_url(position, rivals),
    }


def _remark(lesson: Lesson, answer: Answer, played: Choice | None, *, is_solved: bool) -> Remark:
    position, choice = lesson.position, answer.choice
    if answer.problem:
        return Remark(_("That can’t be played."), "sorry", (answer.problem,))
    if not answer.is_given:
        return Remark(_("Find the best move."), "thinking", (_how_to_answer(position),))
    if choice and is_solved:
        return Remark(_("That’s it!"), "pleased", (marked_up_reason(lesson, choice),), choice)
    best = lesson.advice.best.choice
    if choice is None:
        reason = marked_up_reason(lesson, best)
        return Remark(_("Here is the best move."), "pleased", (reason,), best)
    loss = lesson.advice.loss(choice)
    values = {"move": name_choice(position, choice), "points": decimal(loss)}
    cost = _("%(move)s: %(points)s points short of the best.") % values
    if played is None:
        title = _("Very close.") if loss < SMALLEST_MISTAKE else _("There was a better move.")
        return Remark(title, "thinking", (marked_up_reason(lesson, best),), best, shortfall=cost)
    if choice == played:
        return Remark(_("That’s the move from the game."), "thinking", (cost,))
    if loss < lesson.advice.loss(played):
        return Remark(_("Better, but there is more."), "thinking", (cost,))
    return Remark(_("Not that one. Have another go."), "sorry", (cost,))


def _remark_on_winning(
    position: Position, answer: Answer, played: Choice | None, rivals: Rivals, stakes: Stakes
) -> Remark:
    choice = answer.choice
    if answer.problem:
        return Remark(_("That can’t be played."), "sorry", (answer.problem,))
    if not answer.is_given:
        task = f"{rivals_in_words(position.sheet, rivals)} {_how_to_answer(position)}"
        return Remark(_("Find the move that wins most often."), "thinking", (task,))
    if choice is None:
        reason = marked_up_win(position, stakes)
        return Remark(_("Here is the best move."), "pleased", (reason,), stakes.best)
    if stakes.is_as_good(stakes.chosen):
        reason = marked_up_win(position, replace(stakes, best=choice, most=stakes.chosen))
        return Remark(_("That’s it!"), "pleased", (reason,), choice)
    chance, most = chances_apart(stakes.chosen, stakes.most)
    values = {"move": name_choice(position, choice), "chance": chance, "most": most}
    short = _("%(move)s: %(chance)s to win, where the best move has %(most)s.") % values
    if choice == played:
        return Remark(_("That’s the move from the game."), "thinking", (short,))
    return Remark(_("Not that one. Have another go."), "sorry", (short,))


def _how_to_answer(position: Position) -> str:
    if not position.rolls_left:
        return _("No throws left. Tap a box to score.")
    return f"{throws_left(position.rolls_left)} {_('Tap dice to keep and roll, or tap a box.')}"
