"""Who came where."""

from collections.abc import Sequence
from typing import TypeVar

Result = TypeVar("Result", int, tuple[bool, int])


def places_of(results: Sequence[Result]) -> tuple[int, ...]:
    """The highest is first, and equals share a place: 240, 240, 200 are 1, 1, 3."""
    return tuple(1 + sum(other > own for other in results) for own in results)
