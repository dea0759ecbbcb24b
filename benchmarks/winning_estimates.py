"""Compares the estimated spreads with the exact ones, by the error in a chance to win.

    python -m benchmarks.winning_estimates [--fit]

With `--fit` it first looks for the constants of `yatzy.winning.estimates.Fit`. The exact spreads
of a whole sheet take some minutes, and 2 GB.
"""

import argparse
from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from yatzy.house import rules_of
from yatzy.rules import Rules
from yatzy.simulation import bot_moves, seeded_secrets
from yatzy.solver.arrays import Floats
from yatzy.solver.builder.solve import solve
from yatzy.solver.shelf import has_table, table_for
from yatzy.solver.table import Table
from yatzy.winning import endings
from yatzy.winning.estimates import FIT, Fit, estimate
from yatzy.winning.layouts import Layout, locate
from yatzy.winning.outlook import EXACT_BOXES

FITTED = [("classic", ""), ("scandinavian", "")]
NOT_FITTED = [
    ("forced-classic", ""),
    ("forced-scandinavian", ""),
    ("classic", "bonus:100,large_straight:80,order:top_first"),
    (
        "scandinavian",
        "bonus:25,one_pair:off,two_pairs:off,full_house:off,chance:off,yatzy:100+dice",
    ),
]
ONLY_WITH_SAVED_THROWS = {"yatzy_size", "yatzy_tries", "turn_noise"}
GAMES = 150
WIDTH = 1024


class Sample(NamedTuple):
    """The states of some games at one turn, each with another of them as its rival."""

    table: Table
    states: list[tuple[Layout, int]]
    shares: Floats
    """By state, lead and points to come. The leads give chances of about 10%, 30% and so on."""
    truth: Floats
    """The chance, by state and lead."""
    saved: int = 0


def sample_of(table: Table, states: list[tuple[Layout, int]], spreads: Floats) -> Sample:
    shares = []
    for own, rival in zip(spreads, np.roll(spreads, len(states) // 3, axis=0), strict=True):
        ahead = np.correlate(rival, own, "full").cumsum()
        leads = np.searchsorted(ahead, np.arange(0.1, 1, 0.2)) - (WIDTH - 1)
        beaten = np.concatenate([[0], rival.cumsum() - rival / 2])
        shares.append(beaten.take(1 + leads[:, None] + np.arange(WIDTH), mode="clip"))
    found = np.array(shares, np.float32)
    return Sample(table, states, found, np.vecdot(found, spreads[:, None]))


def samples_of(rules: Rules) -> list[Sample]:
    table = table_for(rules) if has_table(rules) else solve(rules, threads=1, library="numpy")
    by_turn: list[list[tuple[Layout, int]]] = [[] for _ in rules.boxes]
    with patch("yatzy.solver.advice.table_for", return_value=table):
        for secret in seeded_secrets(GAMES):
            for _, game in bot_moves(rules, ["hard"], secret):
                if game.turn.throws == 1:
                    by_turn[game.mover.sheet.turns_played].append(locate(game.mover.sheet))
    samples = []
    with patch.object(endings, "ending", cache(endings.ending.__wrapped__)):
        for states in by_turn[:-EXACT_BOXES]:
            states.sort(key=lambda state: state[0].stage)
            exact = np.zeros((GAMES, WIDTH))
            for row, (layout, top) in zip(exact, states, strict=True):
                found = endings.ending(table, layout.filled)[top - layout.settled_top]
                row[: len(found)] = found[:WIDTH]
            samples.append(sample_of(table, states, exact))
    return samples


def errors(sample: Sample, fit: Fit) -> Floats:
    """In points of chance, by state and lead."""
    saved = range(sample.saved, sample.saved + 1)
    lowest, chances = estimate(sample.table, sample.states, saved, fit)
    shares = sample.shares.take(lowest + np.arange(chances.shape[2]), axis=2, mode="clip")
    found: Floats = 100 * (np.vecdot(shares, chances) - sample.truth)
    return found


def fitted(samples: Sequence[Sample], start: Fit, fixed: Collection[str], damping: float) -> Fit:
    """Least squares, by damped Gauss-Newton steps."""

    def residuals(numbers: Floats) -> Floats:
        return np.concatenate([errors(sample, Fit(*numbers.tolist())) for sample in samples], None)

    numbers, free = np.array(start), [name not in fixed for name in Fit._fields]
    for _ in range(5):
        now, steps = residuals(numbers), np.diag(0.02 * np.maximum(np.abs(numbers), 0.1))[free]
        slopes = np.array([residuals(numbers + step) - now for step in steps], float)
        move = np.linalg.solve(slopes @ slopes.T + damping * np.eye(len(steps)), -slopes @ now)
        numbers = numbers + 0.8 * move @ steps
    return Fit(*numbers.round(3).tolist())


def report(name: str, samples: Sequence[Sample], fit: Fit) -> None:
    found = np.abs([errors(sample, fit) for sample in samples])
    print(f"{name:92}{found.mean():6.2f}{np.percentile(found, 99):6.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true")
    should_fit = parser.parse_args().fit
    samples = {names: samples_of(rules_of(*names)) for names in FITTED + NOT_FITTED}
    training = [sample for names in FITTED for sample in samples[names]]
    fit = fitted(training, FIT, ONLY_WITH_SAVED_THROWS, damping=0.02) if should_fit else FIT
    print(f"{fit}\n{'Error in points of chance':92}{'mean':>6}{'99%':>6}")
    for names, found in samples.items():
        report(" ".join(names), found, fit)


if __name__ == "__main__":
    main()
