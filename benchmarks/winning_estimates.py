"""Compares the estimated spreads with the exact ones, by the error in a chance to win.

    python -m benchmarks.winning_estimates [--fit]

With `--fit` it first looks for the constants of `yatzy.winning.estimates.Fit`. The exact spreads
of a whole sheet take a minute or two, and 2 GB.
"""

import argparse
from collections.abc import Sequence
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
    ("classic", "joker:none"),
    ("classic", "bonus:100,large_straight:80,order:top_first"),
    ("scandinavian", "bonus:25,one_pair:off,two_pairs:off,yatzy:100+dice"),
]
GAMES = 150
WIDTH = 2048


class Sample(NamedTuple):
    """The states of some games at one turn. Each is the rival of the next."""

    table: Table
    states: list[tuple[Layout, int]]
    exact: Floats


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
        for states in by_turn:
            states.sort(key=lambda state: state[0].stage)
            exact = np.zeros((GAMES, WIDTH))
            for row, (layout, top) in zip(exact, states, strict=True):
                found = endings.ending(table, layout.filled)[top - layout.settled_top]
                row[: len(found)] = found[:WIDTH]
            samples.append(Sample(table, states, exact))
    return samples


def errors(sample: Sample, fit: Fit) -> Floats:
    """In points of chance, by state, at the leads that give a true chance of 5%, 15% and so on."""
    lowest, chances = estimate(sample.table, sample.states, range(1), fit)
    guessed = np.roll(np.pad(chances[:, 0], [(0, 0), (0, WIDTH)])[:, :WIDTH], lowest, axis=1)
    rivals = np.fft.rfft(np.roll(sample.exact, GAMES // 3, axis=0)).conj()
    true, guess = (
        np.fft.fftshift(np.fft.irfft(np.fft.rfft(own) * rivals), axes=1).cumsum(axis=1)
        for own in (sample.exact, guessed)
    )
    leads = np.array([np.searchsorted(row, np.arange(0.05, 1, 0.1)) for row in true])
    return 100 * np.take_along_axis(guess - true, leads, axis=1)


def fitted(samples: Sequence[Sample]) -> Fit:
    """Least squares, by damped Gauss-Newton steps. Only saved throws estimate the last turns."""

    def residuals(numbers: Floats) -> Floats:
        fit = Fit(*numbers.tolist())
        weights = (1 if len(sample.states[0][0].open) > EXACT_BOXES else 0.3 for sample in samples)
        return np.ravel([w * errors(s, fit) for w, s in zip(weights, samples, strict=True)])

    numbers = np.array(FIT)
    for _ in range(6):
        now, steps = residuals(numbers), np.diag(0.02 * np.maximum(np.abs(numbers), 0.05))
        slopes = np.array([residuals(numbers + step) - now for step in steps])
        move = np.linalg.solve(slopes @ slopes.T + 0.05 * np.eye(len(steps)), -slopes @ now)
        numbers = numbers + 0.7 * move @ steps
    return Fit(*numbers.round(3).tolist())


def report(name: str, samples: Sequence[Sample], fit: Fit) -> None:
    used = [sample for sample in samples if len(sample.states[0][0].open) > EXACT_BOXES]
    found = np.abs([errors(sample, fit) for sample in used])
    print(f"{name:66}{found.mean():6.2f}{np.percentile(found, 99):6.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true")
    should_fit = parser.parse_args().fit
    samples = {names: samples_of(rules_of(*names)) for names in FITTED + NOT_FITTED}
    fit = fitted([sample for names in FITTED for sample in samples[names]]) if should_fit else FIT
    print(f"{fit}\n{'Error in points of chance':66}{'mean':>6}{'99%':>6}")
    for names, found in samples.items():
        report(" ".join(names), found, fit)


if __name__ == "__main__":
    main()
