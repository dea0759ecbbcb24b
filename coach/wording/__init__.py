"""Hops's words, in the active language. All of them are plain text.

A reason never says "you", since a replay or a score pad gives it for anyone's move.
"""

from coach.wording.fills import fill_reason
from coach.wording.keeps import keep_reason
from coach.wording.names import name_choice
from yatzy.position import Choice, Keep, Position
from yatzy.teaching import Lesson

__all__ = ["name_choice", "reason_for", "reason_in"]


def reason_for(position: Position, choice: Choice) -> str:
    """One line that names a legal choice and says what speaks for it."""
    return reason_in(Lesson(position), choice)


def reason_in(lesson: Lesson, choice: Choice) -> str:
    """The same, for a caller that asks about several moves of one position."""
    if not lesson.position.dice:
        return f"{name_choice(lesson.position, choice)}."
    if isinstance(choice, Keep):
        return keep_reason(lesson.position, choice, lesson.about_keep(choice))
    return fill_reason(lesson.position, lesson.about_fill(choice))
