"""One move of the replay: the dice, the luck that brought them, and what was done with them."""

from typing import Any

from django.utils.translation import gettext as _

from coach.wording import name_choice, reason_for
from coach.wording.names import decimal
from games.presenters.viewpoint import Viewpoint
from reviews.presenters.figures import signed, tone
from reviews.presenters.scene import present_scene
from yatzy.review import Decision, Review
from yatzy.review.results import SMALLEST_MISTAKE


def present_frame(
    view: Viewpoint, review: Review, decision: Decision, *, shows_answer: bool
) -> dict[str, Any]:
    """A mistake can be tried again, so its better move is held back until it is asked for."""
    number, last, event = decision.number, len(review.decisions), decision.event
    is_sound = decision.loss < SMALLEST_MISTAKE
    is_riddle = event.is_mistake and not shows_answer
    scene = present_scene(
        view,
        decision,
        kept=decision.kept,
        chosen=decision.choice,
        marked=None if is_sound or is_riddle else decision.best,
        is_playable=False,
    )
    return scene | {
        "move": str(number),
        "last": str(last),
        "previous": str(max(number - 1, 1)),
        "next": str(min(number + 1, last)),
        "next_mistake": _next_mistake(view, review, number),
        "expected": decimal(event.verdict.expected - event.verdict.luck),
        "luck": signed(decision.luck),
        "luck_tone": tone(decision.luck),
        "played": name_choice(decision.position, decision.choice),
        "grade": _("Good") if is_sound and decision.loss else _("Best") if is_sound else "",
        "loss": signed(-decision.loss),
        "comment": " ".join(_comments(decision, is_sound=is_sound, is_riddle=is_riddle)),
        "picture": "img/hops-pleased.svg" if is_sound else "img/hops-thinking.svg",
        "is_riddle": is_riddle,
    }


def _comments(decision: Decision, *, is_sound: bool, is_riddle: bool) -> list[str]:
    comments = []
    if decision.event.by_stand_in:
        comments.append(_("A bot stood in."))
    if decision.position.extra_roll and decision.position.rolls_left:
        worth = {"points": decimal(decision.extra)}
        comments.append(_("The extra roll was worth %(points)s.") % worth)
    if is_sound:
        return [*comments, reason_for(decision.position, decision.choice)]
    comments.append(_("There was a better move."))
    if not is_riddle:
        comments.append(reason_for(decision.position, decision.best))
    elif decision.event.verdict.gamble:
        comments.append(_("From behind, the gamble may have been right for winning."))
    return comments


def _next_mistake(view: Viewpoint, review: Review, after: int) -> str:
    """The viewer's own, if they played. After the last comes the first again."""
    seats = view.seats or range(len(review.seats))
    numbers = sorted(found.number for seat in seats for found in review.seats[seat].mistakes)
    others = [number for number in numbers if number != after]
    later = [number for number in others if number > after]
    return str((later or others)[0]) if others else ""
