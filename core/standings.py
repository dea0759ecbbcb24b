"""The one way to rank people and to show their table, which `parts/standings.html` draws."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core.faces import Face

PAGE_SIZE = 25
PODIUM_SIZE = 3

T = TypeVar("T")
Number = TypeVar("Number", int, float)


def ranked(entries: Iterable[T], key: Callable[[T], Any]) -> list[tuple[int, T]]:
    """Each entry after its place, the highest key first.

    Equal keys share a place and keep their order: 240, 240, 200 are places 1, 1, 3.
    """
    keyed = sorted(((key(each), each) for each in entries), key=lambda pair: pair[0], reverse=True)
    placed: list[tuple[int, T]] = []
    for index, (value, entry) in enumerate(keyed):
        is_tie = index > 0 and value == keyed[index - 1][0]
        placed.append((placed[-1][0] if is_tie else index + 1, entry))
    return placed


def dropped_rounds(results: Sequence[float | None], *, keep: int) -> frozenset[int]:
    """The indexes of all but the `keep` best. None is a round not played, and the worst of all.

    Pass every round, those to come too. Then nothing that was played is dropped until more than
    `keep` have been, and a total never falls.
    """
    best_first = sorted(
        range(len(results)),
        key=lambda index: (results[index] is not None, results[index] or 0),
        reverse=True,
    )
    return frozenset(best_first[keep:])


def best_total(results: Iterable[Number | None], *, keep: int) -> Number:
    """The sum of the rounds that are not dropped. One that was not played is 0."""
    return sum(sorted((result or 0 for result in results), reverse=True)[:keep])


@dataclass(frozen=True, slots=True)
class RoundResult:
    title: str
    """Such as "Round 3". It is read aloud, and shown on hover."""
    figure: int | str | None
    """None for a round that was not played."""
    url: str = ""
    is_dropped: bool = False
    is_under_way: bool = False


@dataclass(frozen=True, slots=True)
class Action:
    """A link at the end of a row."""

    label: str
    url: str
    icon: str
    """One of `parts/icons.html`, shown in place of the label."""


@dataclass(frozen=True, slots=True)
class Row:
    place: int | None
    name: str
    figure: int | str
    url: str = ""
    """Where the name leads, as a rule to a profile."""
    game_url: str = ""
    """Where the figure leads."""
    note: str = ""
    """A few words under the name, such as "Still playing"."""
    mark: str = ""
    """A template to draw after the name, such as a medal."""
    mark_of: object = None
    """What that template is given, by this name."""
    cells: tuple[int | str, ...] = ()
    """One for each of the table's further columns."""
    rounds: tuple[RoundResult, ...] = ()
    actions: tuple[Action, ...] = ()
    face: Face | None = None
    """None where a row is no person."""
    is_own: bool = False
    is_ranked: bool = True
    """False for a row that only shows where the reader would stand."""

    @property
    def place_class(self) -> str:
        return f"rank-{self.place}" if self.is_ranked and self.place else "is-unranked"

    @property
    def game_label(self) -> str:
        return _("%(total)s: see the game of %(name)s") % {"name": self.name, "total": self.figure}


@dataclass(frozen=True, slots=True)
class Table:
    rows: Sequence[Row]
    figure_title: str
    columns: tuple[str, ...] = ()
    """The titles of further columns. Two short ones fit a phone."""
    own: Row | None = None
    """The reader's row, which is shown apart unless it is among the rows."""
    page: "Page[Any] | None" = None
    page_url: str = "?page="
    """What stands before the number in the address of another page."""
    anchor: str = "standings"
    """The id to which another page scrolls."""
    name_title: str = ""
    """By default "Player"."""
    has_head: bool = False
    """Shows the titles even where there are no further columns."""

    def __bool__(self) -> bool:
        return bool(self.rows or self.own)

    @property
    def apart(self) -> Row | None:
        return None if any(row.is_own for row in self.rows) else self.own

    @property
    def shown(self) -> list[tuple[Row, bool]]:
        """Each row, and whether it stands apart."""
        apart = self.apart
        return [(row, False) for row in self.rows] + ([(apart, True)] if apart else [])

    @property
    def has_actions(self) -> bool:
        return any(row.actions for row, _is_apart in self.shown)

    @property
    def rounds_span(self) -> int:
        """A row's rounds lie under every column but the place."""
        return 2 + len(self.columns) + self.has_actions

    @property
    def podium(self) -> list[list[Row]]:
        """Who stands on each step. All who tie with the last share its step."""
        if self.page and self.page.has_previous():
            return []
        placed = [row for row in self.rows if row.place and row.is_ranked]
        steps = [[row] for row in placed[:PODIUM_SIZE]]
        if steps:
            steps[-1] += [row for row in placed[PODIUM_SIZE:] if row.place == steps[-1][0].place]
        return steps


def page_of(
    entries: "Sequence[T] | QuerySet[Any, T]", number: str | int | None, *, size: int = PAGE_SIZE
) -> "Page[T]":
    """A number that is none gives the first page, and one out of range the last."""
    return Paginator(entries, size).get_page(number)
