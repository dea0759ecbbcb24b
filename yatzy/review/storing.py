"""A review as JSON data. It holds only what the solver said: the record has the rest."""

from typing import Any

from yatzy.position import Choice, Fill, Keep
from yatzy.review.analysis import standing_steps
from yatzy.review.results import Event, Review, Verdict

FORMAT = 2
"""Raise it when the data or its meaning changes, and stored reviews are worked out anew."""


def dump(review: Review) -> dict[str, Any]:
    return {"start": review.start, "verdicts": [_row(event.verdict) for event in review.events]}


def load(data: dict[str, Any], record: object) -> Review:
    pairs = zip(standing_steps(record), data["verdicts"], strict=True)
    return Review(data["start"], tuple(Event(step, _verdict(*row)) for step, row in pairs))


def _row(verdict: Verdict) -> list[object]:
    best = verdict.best
    written = best and (best.box if isinstance(best, Fill) else list(best.faces))
    return [verdict.expected, written, verdict.loss, verdict.luck, verdict.extra, verdict.gamble]


def _verdict(expected: float, written: str | list[int] | None, *rest: Any) -> Verdict:
    best: Choice | None = None
    if written is not None:
        best = Fill(written) if isinstance(written, str) else Keep(tuple(written))
    return Verdict(expected, best, *rest)
