"""Text that the engine owns but does not translate."""

from collections.abc import Iterable
from itertools import groupby


def gettext_noop(message: str) -> str:
    """Mark a message for the catalogue. Whoever shows it translates it."""
    return message


def pgettext_noop(context: str, message: str) -> str:
    """The same, for English words that another language tells apart."""
    return message


def in_runs(numbers: Iterable[int]) -> str:
    """Such as "0, 5–30"."""
    grouped = groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0])
    runs = ([number for _, number in run] for _, run in grouped)
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
