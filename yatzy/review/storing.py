"""A review as JSON data. It holds only what the solver said: the record has the rest."""

from collections.abc import Sequence
from typing import Any

from yatzy.position import Choice, Fill, Keep
from yatzy.record import field
from yatzy.review.analysis import standing_steps
from yatzy.review.results import Event, Review, Verdict
from yatzy.teaching.stakes import Stakes

FORMAT = 3
"""Raise it when the data or its meaning changes, and stored reviews are worked out anew."""


def dump(review: Review) -> dict[str, Any]:
    verdicts = [_row(event.verdict) for event in review.events]
    return {"start": review.start, "chances": list(review.chances), "verdicts": verdicts}


def load(data: dict[str, Any], record: object) -> Review:
    pairs = zip(standing_steps(_without_take_backs(record)), data["verdicts"], strict=True)
    events = tuple(Event(step, _verdict(*row)) for step, row in pairs)
    return Review(data["start"], events, tuple(data.get("chances", ())))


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
    best, stakes = verdict.best and _written(verdict.best), verdict.stakes
    row: list[object]
    row = [verdict.expected, best, verdict.loss, verdict.luck, verdict.extra, verdict.gamble]
    if not (stakes or verdict.throw):
        return row
    return [
        *row,
        stakes
        and [_written(stakes.best), stakes.most, stakes.by_mean, stakes.chosen, stakes.is_late],
        verdict.throw and list(verdict.throw),
        list(verdict.chances),
    ]


def _verdict(
    expected: float,
    best: str | list[int] | None,
    loss: float,
    luck: float,
    extra: float,
    gamble: bool,
    stakes: list[Any] | None = None,
    throw: list[float] | None = None,
    chances: Sequence[float] = (),
) -> Verdict:
    return Verdict(
        expected,
        None if best is None else _choice(best),
        loss,
        luck,
        extra,
        gamble,
        Stakes(_choice(stakes[0]), *stakes[1:]) if stakes else None,
        (throw[0], throw[1]) if throw else None,
        tuple(chances),
    )


def _written(choice: Choice) -> str | list[int]:
    return choice.box if isinstance(choice, Fill) else list(choice.faces)


def _choice(written: str | list[int]) -> Choice:
    return Fill(written) if isinstance(written, str) else Keep(tuple(written))
