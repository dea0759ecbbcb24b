"""The CPU time and memory of solves that a site makes unasked, with numpy and with numba.

pip install -r benchmarks/requirements-solver.txt
python -m benchmarks.solver_on_demand [--large]

Each solve has a new process, so imports, compiling and writing the table are all counted.
"""

import argparse
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.solver_build import VARIANTS, theirs
from yatzy.house import rules_of
from yatzy.rules import Rules
from yatzy.solver import on_demand, table_mean
from yatzy.solver.builder.solve import value_count
from yatzy.solver.storage import read_table, table_path

SMALL = [
    ("classic", ""),
    ("scandinavian", ""),
    # This threshold leaves about the most top states.
    ("scandinavian", "bonus_at:52"),
]
LARGE = [
    ("scandinavian", "saved_throws:on"),
    ("maxi", "five_of_a_kind:off,tower:off,full_straight:30,bonus:50,saved_throws:off"),
    # Just under the limit.
    ("maxi", "bonus_at:64,tower:off,saved_throws:off"),
]


def ours(rules: Rules, *, with_numba: bool) -> float:
    if not with_numba:
        sys.modules["numba"] = None  # type: ignore[assignment]
    with TemporaryDirectory() as folder:
        on_demand.solve_into(Path(folder), rules, most_bytes=0)
        return table_mean(read_table(rules, table_path(Path(folder), rules)))


def measured(solver: Callable[[], float]) -> str:
    mean = solver()
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6  # Linux gives KiB.
    return f"CPU {time.process_time():6.1f} s, {megabytes:4.0f} MB, mean {mean:.4f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true", help="the cases that take minutes")
    for sheet, house in LARGE if parser.parse_args().large else SMALL:
        rules = rules_of(sheet, house)
        print(f"{sheet} {house}: {value_count(rules):,} values")
        solvers = {
            "numpy": partial(ours, rules, with_numba=False),
            "numba": partial(ours, rules, with_numba=True),
        }
        if rules in VARIANTS:
            solvers["yatzy-solver"] = partial(theirs, VARIANTS[rules])
        for name, solver in solvers.items():
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                print(f"  {name:13}", process.submit(measured, solver).result(), flush=True)


if __name__ == "__main__":
    main()
