"""Play many games while one fault follows another, then check that nothing was lost."""

import argparse
import asyncio
import json
import sys
import time
from collections import Counter
from itertools import cycle, islice
from random import Random

from benchmarks.drill.faults import SECONDS_OF_LONG_OUTAGE, Fault, faults_of, wrong_answers
from benchmarks.drill.players import Notes, play_one_game
from benchmarks.rig.cluster import Cluster

SECONDS_BETWEEN_FAULTS = 3


async def run(cluster: Cluster, options: argparse.Namespace) -> tuple[Notes, Counter[Fault]]:
    notes, made, seeds = Notes(), Counter[Fault](), Random(options.seed)
    kinds = faults_of(cluster, notes, Random(seeds.random()))
    started = 0

    async def one_game_after_another(table: int) -> None:
        nonlocal started
        while started < options.games or not breaking.done():
            started += 1
            await play_one_game(cluster.urls, notes, table, Random(seeds.random()), options.think)

    async def until_due(number: int) -> None:
        """Faults are spread evenly over the games, and each meets a site that is being played."""
        moves = len(notes.acknowledged) + 2 * options.tables
        await asyncio.sleep(SECONDS_BETWEEN_FAULTS)
        while started < options.games * number / options.faults or len(notes.acknowledged) < moves:
            await asyncio.sleep(0.1)

    async def break_things() -> None:
        long_outages = [fault for fault in kinds if fault.stops_play][: options.long_outages]
        for number, fault in enumerate(islice(cycle(kinds), options.faults)):
            await until_due(number)
            print(f"Fault {number + 1}, in game {started}: {fault.name}", file=sys.stderr)
            is_long = fault in long_outages and not made[fault]
            await fault.happen(SECONDS_OF_LONG_OUTAGE if is_long else fault.seconds)
            made[fault] += 1

    time_limit = options.time_limit or 600 + 3 * options.games + 30 * options.faults
    async with asyncio.timeout(time_limit), asyncio.TaskGroup() as tasks:
        breaking = tasks.create_task(break_things())
        for table in range(options.tables):
            tasks.create_task(one_game_after_another(table))
    return notes, made


def print_logs(cluster: Cluster) -> None:
    for service in cluster.services:
        log = service.log.read_text()
        # The end of a long run's log seldom holds what went wrong.
        failures = [part[:8000] for part in log.split("Internal Server Error")[1:4]]
        print(f"--- {service.name}", *failures, log[-3000:], sep="\n", file=sys.stderr)


def summary(fault: Fault, times: int, notes: Notes) -> str:
    refused = sum(notes.answers[fault.name, kind, 503] for kind in ("move", "poll"))
    return (
        f"{fault.name}: {times} made, {notes.answers[fault.name, 'move', 200]} moves succeeded, "
        f'{refused} answers of "try again", slowest answer {notes.slowest[fault.name]:.1f} s'
    )


def drill(mode: str, options: argparse.Namespace) -> bool:
    began = time.monotonic()
    with Cluster(production=mode == "production", YATZY_BOT_STEP_SECONDS="0.05") as cluster:
        try:
            notes, made = asyncio.run(run(cluster, options))
        except BaseException:
            print_logs(cluster)
            raise
        claims = {name: getattr(notes, name) for name in ("acknowledged", "last_seen", "members")}
        audit = json.loads(cluster.run("benchmarks.drill.audit", stdin=json.dumps(claims)))
        problems = audit.pop("problems") + sorted(set(notes.unclear))
        problems += [problem for fault in made for problem in wrong_answers(fault, notes)]
        if problems:
            print_logs(cluster)
    figures = audit | {
        "acknowledged moves": len(notes.acknowledged),
        "acknowledged sign-ups": len(notes.members),
        'answers of "try again"': sum(n for key, n in notes.answers.items() if key[2] == 503),
        "seconds": round(time.monotonic() - began),
        "problems": len(problems),
        "faults": made.total(),
    }
    print(f"{mode}:", *(f"  {name}: {value}" for name, value in figures.items()), sep="\n")
    print(*(f"    {summary(fault, times, notes)}\n" for fault, times in made.items()), sep="")
    print(*(f"  ! {problem}\n" for problem in problems[:30]), sep="", end="", flush=True)
    return not problems


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.drill", description=__doc__)
    parser.add_argument("--mode", choices=["production", "embedded"], help="both by default")
    parser.add_argument("--games", type=int, default=200, help="at least so many in each mode")
    parser.add_argument("--faults", type=int, default=20)
    parser.add_argument(
        "--long-outages",
        type=int,
        default=3,
        help="so many kinds of fault that stop play outlast a player's clock, the first time",
    )
    parser.add_argument("--tables", type=int, default=20, help="games at the same time")
    parser.add_argument("--think", type=float, default=0.05, help="mean seconds before a move")
    parser.add_argument(
        "--time-limit", type=float, help="seconds for each mode; grows with the games by default"
    )
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    modes = [options.mode] if options.mode else ["production", "embedded"]
    results = [drill(mode, options) for mode in modes]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
