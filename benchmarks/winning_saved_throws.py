"""Fits the estimated spreads for rules with saved throws, and prints the constants.

    python -m benchmarks.winning_saved_throws

Their exact spreads are too large to work out, so the truth is how simulated games of Maxi ended.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from benchmarks.winning_estimates import WIDTH, Sample, fitted
from yatzy.dice import dice_from
from yatzy.position import Position
from yatzy.rules import MAXI, THROWS_PER_TURN
from yatzy.sheet import Sheet
from yatzy.simulation import seeded_secrets
from yatzy.solver import expected_total
from yatzy.solver.shelf import table_for
from yatzy.trials.calibration import for_the_mean, play_turn
from yatzy.winning import Rival
from yatzy.winning.estimates import FIT_WITH_SAVED_THROWS, Fit
from yatzy.winning.layouts import locate

GAMES = 1500
SEED = 99
"""Not one that the chances are measured on."""
TURNS = 2, 6, 10, 13, 15, 16, 17, 18
TARGETS = np.array([-1.3, -0.7, -0.25, 0.25, 0.7, 1.3])
"""In standard deviations from the mean."""
BLUR = 1 / 6
FIXED = {"box_noise", *(name for name in Fit._fields if name.startswith("extra"))}


def course(secret: bytes) -> list[Rival]:
    """The player before each turn, and at the end."""
    players, source = [Rival(Sheet.of(MAXI))], dice_from(secret)
    for _ in MAXI.boxes:
        players.append(play_turn(players[-1], 0, for_the_mean(players[-1]), source)[1])
    return players


def samples_at(turn: int, games: list[list[Rival]]) -> Iterator[Sample]:
    by_saved = defaultdict(list)
    for game in sorted(games, key=lambda game: locate(game[turn].sheet)[0].stage):
        sheet, saved = game[turn]
        mean = expected_total(Position(sheet, (), THROWS_PER_TURN + saved)) - sheet.total
        by_saved[saved].append((locate(sheet), mean, game[-1].sheet.total - sheet.total))
    deviation = np.std([came - mean for rows in by_saved.values() for _, mean, came in rows])
    for saved, rows in by_saved.items():
        states, means, came = zip(*rows, strict=True)
        ahead = (np.arange(WIDTH) - np.array(means)[:, None, None]) / deviation - TARGETS[:, None]
        shares = ((1 + np.tanh(ahead / BLUR / 2)) / 2).astype(np.float32)
        truth = shares[np.arange(len(came)), :, came]
        yield Sample(table_for(MAXI), list(states), shares, truth, saved)


def main() -> None:
    games = [course(secret) for secret in seeded_secrets(GAMES, SEED)]
    samples = [sample for turn in TURNS for sample in samples_at(turn, games)]
    print(fitted(samples, FIT_WITH_SAVED_THROWS, FIXED, damping=5))


if __name__ == "__main__":
    main()
