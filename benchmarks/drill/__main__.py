"""Play many games while the site's processes are killed, then check that nothing was lost."""

import argparse
import asyncio
import json
import sys
from collections import Counter
from itertools import cycle
from random import Random

from benchmarks.drill.players import Notes, play_one_game
from benchmarks.rig.cluster import Cluster

SECONDS_BETWEEN_FAULTS = 3
SECONDS_DOWN = 3
# Long enough for pages whose pushes have stopped to start polling.
SECONDS_WITHOUT_REDIS = 8
# Longer than a player's clock, so that time which was not given back would cost turns.
SECONDS_OF_LONG_OUTAGE = 23


async def run(cluster: Cluster, options: argparse.Namespace) -> tuple[Notes, Counter[str]]:
    notes, faults, seeds = Notes(), Counter[str](), Random(options.seed)
    started = 0

    async def one_game_after_another(table: int) -> None:
        nonlocal started
        while started < options.games or not breaking.done():
            started += 1
            await play_one_game(cluster.urls, notes, table, Random(seeds.random()), options.think)

    async def break_things() -> None:
        victims = cycle([*cluster.stores, *cluster.webs[:1], *cluster.celery, *cluster.webs[1:]])
        for number in range(options.faults):
            await asyncio.sleep(SECONDS_BETWEEN_FAULTS + (3 if number == 0 else 0))
            victim = next(victims)
            notes.down = victim.name
            await asyncio.to_thread(victim.stop)
            seconds = SECONDS_WITHOUT_REDIS if victim.name == "Redis" else SECONDS_DOWN
            await asyncio.sleep(seconds if number else SECONDS_OF_LONG_OUTAGE)
            notes.down = f"{victim.name}, restarting,"
            await asyncio.to_thread(victim.start)
            notes.down = "nothing"
            faults[victim.name] += 1

    async with asyncio.timeout(options.time_limit), asyncio.TaskGroup() as tasks:
        breaking = tasks.create_task(break_things())
        for table in range(options.tables):
            tasks.create_task(one_game_after_another(table))
    return notes, faults


def outage_problems(notes: Notes, faults: Counter[str]) -> list[str]:
    problems = sorted(set(notes.unclear))
    if "Redis" in faults:
        if not (notes.answers["Redis", "move", 200] and notes.answers["Redis", "poll", 200]):
            problems.append("No move or no poll succeeded while Redis was down.")
        if notes.answers["Redis", "move", 503]:
            problems.append("A move failed while Redis was down.")
    if "PostgreSQL" in faults and not notes.answers["PostgreSQL", "move", 503]:
        problems.append("Nobody was told to try again while PostgreSQL was down.")
    return problems


def print_logs(cluster: Cluster) -> None:
    for service in cluster.services:
        print(f"--- {service.name}\n{service.log.read_text()[-3000:]}", file=sys.stderr)


def drill(mode: str, options: argparse.Namespace) -> bool:
    with Cluster(production=mode == "production", YATZY_BOT_STEP_SECONDS="0.05") as cluster:
        try:
            notes, faults = asyncio.run(run(cluster, options))
        except BaseException:
            print_logs(cluster)
            raise
        claims = json.dumps({"acknowledged": notes.acknowledged, "last_seen": notes.last_seen})
        audit = json.loads(cluster.run("benchmarks.drill.audit", stdin=claims))
        if problems := audit.pop("problems") + outage_problems(notes, faults):
            print_logs(cluster)
    figures = audit | {
        "faults": f"{faults.total()} ({', '.join(f'{name}: {n}' for name, n in faults.items())})",
        "acknowledged moves": len(notes.acknowledged),
        "moves made while Redis was down": notes.answers["Redis", "move", 200],
        'answers of "try again"': sum(n for key, n in notes.answers.items() if key[2] == 503),
        "problems": len(problems),
    }
    print(f"{mode}:", *(f"  {name}: {value}" for name, value in figures.items()), sep="\n")
    print(*(f"  ! {problem}\n" for problem in problems[:30]), sep="", flush=True)
    return not problems


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.drill", description=__doc__)
    parser.add_argument("--mode", choices=["production", "embedded"], help="both by default")
    parser.add_argument("--games", type=int, default=200, help="at least so many in each mode")
    parser.add_argument("--faults", type=int, default=20)
    parser.add_argument("--tables", type=int, default=20, help="games at the same time")
    parser.add_argument("--think", type=float, default=0.05, help="mean seconds before a move")
    parser.add_argument("--time-limit", type=float, default=1800, help="seconds for each mode")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    modes = [options.mode] if options.mode else ["production", "embedded"]
    results = [drill(mode, options) for mode in modes]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
