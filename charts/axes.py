"""From values to places on a chart, with round numbers along the way."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import NamedTuple, Self

from django.utils.formats import number_format

Formatter = Callable[[float], str]


class Tick(NamedTuple):
    at: str
    label: str


def plain(value: float) -> str:
    """At most one decimal, in the reader's notation."""
    rounded = round(value, 1)
    return number_format(int(rounded) if rounded == int(rounded) else rounded, force_grouping=True)


def percent(share: float) -> str:
    """For an SVG attribute, which takes no localised number."""
    return f"{round(share, 2):g}%"


def round_step(span: float, most_steps: int) -> int:
    """The least of 1, 2, 5, 10, 20 and so on that covers the span in so many steps."""
    needed = max(span / most_steps, 1)
    power: int = 10 ** floor(log10(needed))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= needed)


@dataclass(frozen=True, slots=True)
class Axis:
    low: float
    high: float
    upward: bool = False

    @classmethod
    def rounded(cls, low: float, high: float) -> Self:
        """An upward axis that starts and ends on round numbers."""
        step = round_step(high - low, 5)
        start, end = floor(low / step) * step, ceil(high / step) * step
        return cls(start, max(end, start + step), upward=True)

    def place(self, value: float) -> float:
        """In percent, from the left or from the top."""
        span = self.high - self.low
        share = 100 * (value - self.low) / span if span else 50
        return 100 - share if self.upward else share

    def ticks(self, label: Formatter) -> list[Tick]:
        step = round_step(self.high - self.low, 6 if self.upward else 5)
        values = range(ceil(self.low / step) * step, floor(self.high) + 1, step)
        return [Tick(percent(self.place(value)), label(value)) for value in values]
