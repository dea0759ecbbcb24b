"""Why a move is good, as facts computed from the position. `coach.wording` puts them in words."""

from yatzy.teaching.lesson import Lesson

__all__ = ["Lesson"]
