"""A position set again, and what Hops says of a new try at it."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from coach.presenters.moves import SMALLEST_LOSS
from coach.wording import name_choice, reason_for
from coach.wording.names import decimal
from games.presenters.viewpoint import Viewpoint
from reviews.forms import NewTry
from reviews.presenters.scene import present_scene
from yatzy.position import Choice, Keep
from yatzy.review import Decision, Review
from yatzy.solver import advise


@dataclass(frozen=True, slots=True)
class Answer:
    title: str
    line: str
    mood: str
    is_settled: bool = False

    @property
    def picture(self) -> str:
        return f"img/hops-{self.mood}.svg"


def present_practice(
    view: Viewpoint, review: Review, decision: Decision, new_try: NewTry
) -> dict[str, Any]:
    answer = _answer(decision, new_try)
    chosen = decision.best if new_try.gives_up else new_try.choice
    kept = new_try.kept
    if new_try.gives_up and isinstance(chosen, Keep):
        kept = chosen.positions(decision.position.dice)
    scene = present_scene(
        view,
        decision,
        kept=kept,
        chosen=None if answer.is_settled else chosen,
        marked=chosen if answer.is_settled else None,
        is_playable=True,
    )
    mistakes = review.seats[decision.event.seat].mistakes
    following = mistakes[mistakes.index(decision) + 1 :] if decision in mistakes else []
    return scene | {
        "move": str(decision.number),
        "answer": answer,
        "is_solved": answer.is_settled and not new_try.gives_up,
        "next_mistake": str(following[0].number) if following else "",
    }


def _answer(decision: Decision, new_try: NewTry) -> Answer:
    position = decision.position
    if new_try.problem:
        return Answer(_("That can’t be played."), new_try.problem, "sorry")
    if new_try.gives_up:
        reason = reason_for(position, decision.best)
        return Answer(_("Here is the best move."), reason, "pleased", is_settled=True)
    if new_try.choice:
        return _judge(decision, new_try.choice)
    if position.rolls_left:
        line = _("Tap dice to keep and roll, or tap a box.")
    else:
        line = _("No throws left. Tap a box to score.")
    return Answer(_("Find the best move."), line, "thinking")


def _judge(decision: Decision, choice: Choice) -> Answer:
    position = decision.position
    loss = advise(position).loss(choice)
    if loss < SMALLEST_LOSS:
        return Answer(_("That’s it!"), reason_for(position, choice), "pleased", is_settled=True)
    values = {"move": name_choice(position, choice), "points": decimal(loss)}
    line = _("%(move)s: %(points)s points short of the best.") % values
    if choice == decision.choice:
        return Answer(_("That’s the move from the game."), line, "thinking")
    if loss < decision.loss:
        return Answer(_("Better, but there is more."), line, "thinking")
    return Answer(_("Not that one. Have another go."), line, "sorry")
