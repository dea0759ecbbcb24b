"""How much of a finished game was luck: `total = start + luck - lost + extra` for every seat."""

from yatzy.review.analysis import Unfinished, review_of
from yatzy.review.perfect import perfect_score
from yatzy.review.results import Decision, Event, Review, SeatReview, TurnReview, Verdict

__all__ = [
    "Decision",
    "Event",
    "Review",
    "SeatReview",
    "TurnReview",
    "Unfinished",
    "Verdict",
    "perfect_score",
    "review_of",
]
