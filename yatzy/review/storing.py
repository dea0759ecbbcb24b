"""A review as JSON data. It holds only what the solver said: the record has the rest."""

from typing import Any

from yatzy.position import Choice, Fill, Keep
from yatzy.record import field
from yatzy.review.analysis import standing_steps
from yatzy.review.results import Event, Review, Verdict

FORMAT = 2
"""Raise it when the data or its meaning changes, and stored reviews are worked out anew."""


def dump(review: Review) -> dict[str, Any]:
    return {"start": review.start, "verdicts": [_row(event.verdict) for event in review.events]}


def load(data: dict[str, Any], record: object) -> Review:
    pairs = zip(standing_steps(_without_take_backs(record)), data["verdicts"], strict=True)
    return Review(data["start"], tuple(Event(step, _verdict(*row)) for step, row in pairs))


def _without_take_backs(record: object) -> object:
    """A box that is taken back at once changes nothing, and a game may hold very many."""
    if not isinstance(record, dict):
        return record
    entries: list[object] = []
    for entry in field(record, "moves", list):
        is_take_back = field(entry, "type", str) == "take_back"
        if is_take_back and entries and field(entries[-1], "type", str) == "score":
            entries.pop()
        else:
            entries.append(entry)
    return record | {"moves": entries}


def _row(verdict: Verdict) -> list[object]:
    best = verdict.best
    written = best and (best.box if isinstance(best, Fill) else list(best.faces))
    return [verdict.expected, written, verdict.loss, verdict.luck, verdict.extra, verdict.gamble]


def _verdict(expected: float, written: str | list[int] | None, *rest: Any) -> Verdict:
    best: Choice | None = None
    if written is not None:
        best = Fill(written) if isinstance(written, str) else Keep(tuple(written))
    return Verdict(expected, best, *rest)
