"""Times valuing every move of a position, by points and by the chance to win.

The baseline is the Medium bot choosing one move.

python -m benchmarks.solver_advice
"""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from yatzy.bots import champion, medium
from yatzy.position import Position
from yatzy.rules import RULES, THROWS_PER_TURN, Rules
from yatzy.simulation import bot_moves, seeded_secrets
from yatzy.solver import advise
from yatzy.winning import Rival, rivals_in, win_advice

GAMES = 30
SAVED_THROWS = 10
GAMES_WITH_RIVALS = 6
SEATS = 2, 6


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


def with_rivals(rules: Rules, seats: int, seed: int) -> list[tuple[Position, list[Rival]]]:
    """One seat's first throws, so that every rival's sheet is new each time."""
    return [
        (game.position, rivals_in(game))
        for number, secret in enumerate(seeded_secrets(GAMES_WITH_RIVALS, seed))
        for _, game in bot_moves(rules, ["hard"] * seats, secret)
        if game.turn.throws == 1 and game.turn.seat == number % seats
    ]


def cpu_timings(calls: Iterable[Callable[[], object]]) -> str:
    times = []
    for call in calls:
        start = time.process_time()
        call()
        times.append(1000 * (time.process_time() - start))
    return f"{median(times):7.1f}{quantiles(times, n=20)[-1]:7.1f}{max(times):7.1f}"


def time_chances() -> None:
    print(f"{'CPU ms: median, 95%, most':26}{'advise':>21}{'win_advice':>21}{'Champion':>21}")
    for rules in RULES.values():
        for seats in SEATS:
            # Other games for Champion, which would otherwise find the work done.
            cases, others = (with_rivals(rules, seats, seed) for seed in (seats, -seats))
            print(
                f"{rules.name}, {seats}".ljust(26),
                cpu_timings(partial(advise, position) for position, _ in cases),
                cpu_timings(partial(win_advice, *case) for case in cases),
                cpu_timings(partial(champion.choose, *case) for case in others),
                sep="",
            )
    print(f"Memory of the process: {resident_megabytes():.0f} MB")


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
    time_chances()


if __name__ == "__main__":
    main()
