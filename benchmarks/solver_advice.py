"""Times valuing every move of a position, beside the Medium bot choosing one.

python -m benchmarks.solver_advice
"""

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles

from yatzy.bots import medium
from yatzy.position import Position
from yatzy.rules import RULES, THROWS_PER_TURN, Rules
from yatzy.simulation import bot_moves, seeded_secrets
from yatzy.solver import advise

GAMES = 30
SAVED_THROWS = 10


def first_throws(rules: Rules) -> list[Position]:
    """The dearest position of each turn: the one with the most throws to look ahead."""
    return [
        game.position
        for secret in seeded_secrets(GAMES)
        for _, game in bot_moves(rules, ["hard"], secret)
        if game.turn.throws == 1
    ]


def with_saved_throws(positions: list[Position]) -> list[Position]:
    return [
        replace(position, rolls_left=THROWS_PER_TURN - 1 + SAVED_THROWS)
        for position in positions
        if position.sheet.turns_played * (THROWS_PER_TURN - 1) >= SAVED_THROWS
    ]


def timings(function: Callable[[Position], object], positions: list[Position]) -> str:
    walls = []
    cpu = time.process_time()
    for position in positions:
        start = time.perf_counter()
        function(position)
        walls.append(1000 * (time.perf_counter() - start))
    mean_cpu = 1000 * (time.process_time() - cpu) / len(positions)
    return f"{median(walls):5.2f} {quantiles(walls, n=20)[-1]:6.2f} {mean_cpu:6.2f}"


def resident_megabytes() -> float:
    """Linux only."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) * 1024 / 1e6


def main() -> None:
    before = resident_megabytes()
    cases = {rules.name: first_throws(rules) for rules in RULES.values()}
    print(f"Memory added by {GAMES} games on every sheet: {resident_megabytes() - before:.0f} MB")
    for rules in RULES.values():
        if rules.saves_throws:
            cases[f"{rules.name}, {SAVED_THROWS} saved"] = with_saved_throws(cases[rules.name])
    print(f"{'ms: median, 95%, CPU':22}{'advise':>19}   {'Medium':>19}")
    for name, positions in cases.items():
        print(f"{name:22}{timings(advise, positions)}   {timings(medium.choose, positions)}")


if __name__ == "__main__":
    main()
