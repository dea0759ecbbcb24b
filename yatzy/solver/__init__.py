"""Perfect solo play: the highest expected final score. Safe to call from many threads.

`yatzy.solver.builder` makes the tables, and is faster with numba.
"""

from yatzy.solver.advice import Advice, ValuedMove, advise, expected_total, table_mean
from yatzy.solver.errors import ImpossiblePosition, TableError
from yatzy.solver.shelf import has_table, use_tables_in

__all__ = [
    "Advice",
    "ImpossiblePosition",
    "TableError",
    "ValuedMove",
    "advise",
    "expected_total",
    "has_table",
    "table_mean",
    "use_tables_in",
]
