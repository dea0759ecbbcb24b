"""Times solving Classic and Scandinavian, beside the PyPI package yatzy-solver.

pip install -r benchmarks/requirements-solver.txt
python -m benchmarks.solver_build
"""

import argparse
import os
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import median
from typing import NamedTuple

from yatzy import boxes
from yatzy.rules import CLASSIC, FORCED_CLASSIC, SCANDINAVIAN, Rules
from yatzy.solver import table_mean
from yatzy.solver.builder.solve import solve
from yatzy.solver.lattice import lattice_of

VARIANTS = {CLASSIC: "american+forced-joker", SCANDINAVIAN: "yatzy-scandinavian"}
# Our runs are so short that one alone would only sample a moment of the machine's load.
OWN_RUNS_PER_ROUND = 5


class Run(NamedTuple):
    wall: float
    cpu: float
    mean: float


def timed(solver: Callable[[], float]) -> Run:
    wall, cpu = time.perf_counter(), time.process_time()
    mean = solver()
    return Run(time.perf_counter() - wall, time.process_time() - cpu, mean)


def ours(rules: Rules, threads: int) -> float:
    """Starts cold, so that scoring the rolls and numbering the states are timed too."""
    lattice_of.cache_clear()
    boxes._match.cache_clear()
    return table_mean(solve(replace(rules), threads))


def theirs(variant: str) -> float:
    os.environ["RAYON_NUM_THREADS"] = "1"
    import yatzy_solver  # type: ignore[import-not-found]

    solver = yatzy_solver.Solver.build(yatzy_solver.Variant(variant))
    return float(solver.state_value("upper 0 | filled -"))


def report(name: str, runs: list[Run]) -> Run:
    typical = Run(*map(median, zip(*runs, strict=True)))
    walls = [run.wall for run in runs]
    print(
        f"  {name:24} {typical.wall:6.2f} s ({min(walls):.2f} to {max(walls):.2f}),"
        f" CPU {typical.cpu:6.2f} s, mean {typical.mean:.4f}"
    )
    return typical


def compare(rules: Rules, rounds: int) -> None:
    baseline_runs, one_thread_runs, two_thread_runs = [], [], []
    for _ in range(rounds):
        baseline_runs.append(timed(partial(theirs, VARIANTS[rules])))
        for _ in range(OWN_RUNS_PER_ROUND):
            one_thread_runs.append(timed(partial(ours, rules, 1)))
            two_thread_runs.append(timed(partial(ours, rules, 2)))
    print(f"{rules.name}, medians (load average {os.getloadavg()[0]:.1f})")
    baseline = report("yatzy-solver, 1 thread", baseline_runs)
    one = report("ours, 1 thread", one_thread_runs)
    two = report("ours, 2 threads", two_thread_runs)
    print(
        f"  {baseline.wall / one.wall:.0f} times as fast"
        f" ({baseline.cpu / one.cpu:.0f} by CPU time);"
        f" the second core gives {one.wall / two.wall:.2f} times"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds = parser.parse_args().rounds
    first = timed(partial(ours, FORCED_CLASSIC, 1))
    print(f"Compiling, once for all sheets: {first.wall:.1f} s, CPU {first.cpu:.1f} s")
    for rules in VARIANTS:
        compare(rules, rounds)


if __name__ == "__main__":
    main()
