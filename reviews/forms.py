"""What a review's pages read from their address."""

from dataclasses import dataclass

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from core.refusals import NotFound, in_words
from yatzy.errors import IllegalMove
from yatzy.moves import Roll, Score, play
from yatzy.position import Choice
from yatzy.replay import Step
from yatzy.review import Decision, Review
from yatzy.review.results import choice_in


@dataclass(frozen=True, slots=True)
class NewTry:
    """With nothing set, none was made yet."""

    choice: Choice | None = None
    kept: tuple[int, ...] = ()
    gives_up: bool = False
    problem: str = ""


def read_decision(review: Review, move: str | int) -> Decision:
    last = len(review.decisions)
    try:
        number: int = forms.IntegerField(min_value=1, max_value=last).clean(move)
    except forms.ValidationError:
        raise NotFound(_("This game has moves 1 to %(last)d.") % {"last": last}) from None
    return review.decisions[number - 1]


def read_new_try(decision: Decision, query: QueryDict) -> NewTry:
    game, seat = decision.event.step.before, decision.event.seat
    if "show" in query:
        return NewTry(gives_up=True)
    if "box" not in query and "roll" not in query:
        return NewTry()
    positions = {str(index): index for index in range(game.rules.dice)}
    kept = tuple(positions.get(text, -1) for text in query.getlist("keep"))
    move = Score(seat, query.get("box", "")) if "box" in query else Roll(seat, kept)
    try:
        # The engine only says whether the move is legal, so any dice will do.
        after = play(game, move, lambda throw, count: (1,) * count)
    except IllegalMove as error:
        return NewTry(kept=kept, problem=in_words(error))
    return NewTry(choice_in(Step(game, move, after)), kept)
