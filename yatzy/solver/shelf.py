"""Where the tables are found. Each is opened when it is first needed."""

from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import TypeVar

from yatzy.rules import RULES, Rules
from yatzy.solver.storage import read_table, table_path
from yatzy.solver.table import Table

T = TypeVar("T")

SHIPPED = Path(__file__).parent / "tables"
MOST_SHIPPED_BYTES = 12_000_000
MOST_OPEN_FOR_CHANGED_RULES = 16


class Shelf:
    """The shipped tables, behind those in a directory of the operator's."""

    def __init__(self, directory: Path | None = None) -> None:
        self.directory = directory
        self._open: dict[Rules, Table] = {}
        self._lock = Lock()

    def path(self, rules: Rules) -> Path:
        """Any table with the rules' fingerprint will do, whichever sheet it was made for."""
        alike = [sheet for sheet in RULES.values() if sheet.fingerprint == rules.fingerprint]
        paths = (
            table_path(directory, namesake)
            for directory in filter(None, [self.directory, SHIPPED])
            for namesake in [rules, *alike]
        )
        return next(filter(Path.exists, paths), table_path(SHIPPED, rules))

    def has(self, rules: Rules) -> bool:
        return rules in self._open or self.path(rules).exists()

    def table(self, rules: Rules) -> Table:
        if table := self._open.get(rules):
            return table
        with self._lock:
            if rules not in self._open:
                # The sheets' own tables stay open, as checking a large one takes seconds.
                changed = [other for other in self._open if other not in RULES.values()]
                if len(changed) >= MOST_OPEN_FOR_CHANGED_RULES:
                    del self._open[changed[0]]
                self._open[rules] = read_table(rules, self.path(rules))
            return self._open[rules]


_shelf = Shelf()


def use_tables_in(directory: Path | None) -> None:
    """From now on prefer the tables in this directory. None goes back to the shipped ones."""
    global _shelf
    _shelf = Shelf(directory)


def tables_directory() -> Path | None:
    return _shelf.directory


def with_tables_in(directory: Path | None, function: Callable[..., T], *arguments: object) -> T:
    """For a call that is sent to another process, which must prefer the same tables."""
    if directory != _shelf.directory:
        use_tables_in(directory)
    return function(*arguments)


def has_table(rules: Rules) -> bool:
    """Whether there can be advice, a review and a Hard bot. It reads no file."""
    return _shelf.has(rules)


def table_for(rules: Rules) -> Table:
    return _shelf.table(rules)
