"""Where the tables are found. Each is opened once, when it is first needed."""

from pathlib import Path
from threading import Lock

from yatzy.rules import Rules
from yatzy.solver.storage import read_table, table_path
from yatzy.solver.table import Table

SHIPPED = Path(__file__).parent / "tables"
MOST_SHIPPED_BYTES = 12_000_000


class Shelf:
    """The shipped tables, behind those in a directory of the operator's."""

    def __init__(self, directory: Path | None = None) -> None:
        self._directory = directory
        self._open: dict[Rules, Table] = {}
        self._lock = Lock()

    def path(self, rules: Rules) -> Path:
        if self._directory and (own := table_path(self._directory, rules)).exists():
            return own
        return table_path(SHIPPED, rules)

    def table(self, rules: Rules) -> Table:
        if rules not in self._open:
            with self._lock:
                if rules not in self._open:
                    self._open[rules] = read_table(rules, self.path(rules))
        return self._open[rules]


_shelf = Shelf()


def use_tables_in(directory: Path | None) -> None:
    """From now on prefer the tables in this directory. None goes back to the shipped ones."""
    global _shelf
    _shelf = Shelf(directory)


def table_for(rules: Rules) -> Table:
    return _shelf.table(rules)
