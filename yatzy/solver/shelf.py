"""Where the tables are found. Each is opened when it is first needed."""

import os
from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import NamedTuple, TypeVar

from yatzy.rules import RULES, Rules
from yatzy.solver.errors import TableError
from yatzy.solver.storage import read_table, table_path
from yatzy.solver.table import Table

T = TypeVar("T")

SHIPPED = Path(__file__).parent / "tables"
MOST_SHIPPED_BYTES = 12_000_000
MOST_OPEN_FOR_CHANGED_RULES = 16


class Folders(NamedTuple):
    operators: Path | None = None
    on_demand: Path | None = None


class Shelf:
    """The operator's tables, then the shipped ones, then those that were solved on demand."""

    def __init__(self, directory: Path | None = None, on_demand: Path | None = None) -> None:
        self.folders = Folders(directory, on_demand)
        self._open: dict[Rules, Table] = {}
        self._lock = Lock()

    def path(self, rules: Rules) -> Path:
        """Any table with the rules' fingerprint will do, whichever sheet it was made for."""
        alike = [sheet for sheet in RULES.values() if sheet.fingerprint == rules.fingerprint]
        paths = (
            table_path(directory, namesake)
            for directory in filter(None, [self.folders.operators, SHIPPED, self.folders.on_demand])
            for namesake in [rules, *alike]
        )
        return next(filter(Path.exists, paths), table_path(SHIPPED, rules))

    def has(self, rules: Rules) -> bool:
        """For changed rules the file decides, so that every process gives the same answer."""
        if rules in self._open and rules in RULES.values():
            return True
        path = self.path(rules)
        if path.parent != self.folders.on_demand:
            return path.exists()
        try:
            os.utime(path)  # The longest unused is the first to go.
            self.table(rules)
        except (FileNotFoundError, TableError):
            return False  # So that it is solved again.
        return True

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
    _shelf = Shelf(directory, _shelf.folders.on_demand)


def use_folders(folders: Folders) -> None:
    global _shelf
    _shelf = Shelf(*folders)


def folders_in_use() -> Folders:
    return _shelf.folders


def with_tables_in(folders: Folders, function: Callable[..., T], *arguments: object) -> T:
    """For a call that is sent to another process, which must prefer the same tables."""
    if folders != _shelf.folders:
        use_folders(folders)
    return function(*arguments)


def has_table(rules: Rules) -> bool:
    """Whether there can be advice, a review and perfect play by a bot."""
    return _shelf.has(rules)


def table_for(rules: Rules) -> Table:
    return _shelf.table(rules)
