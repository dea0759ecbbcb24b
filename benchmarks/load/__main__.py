"""What a move costs, how much the site holds, and whether either changes as it grows old."""

import argparse
import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from benchmarks.load import bots, capacity, cost, history, memory, neighbours, spectators, together
from benchmarks.rig.cluster import Cluster
from yatzy_site.process import allow_most_open_files

PARTS: dict[str, Callable[[Cluster], Awaitable[None]]] = {
    "cost": cost.measure,
    "members": partial(cost.measure, as_members=True),
    "spectators": spectators.measure,
    "tables": capacity.measure,
    "bots": bots.measure,
    "neighbours": neighbours.measure,
    "together": together.measure,
    "sockets": memory.measure_sockets,
    "games": memory.measure_games,
    "history": history.measure,
}
MOST_SECONDS_A_PART = 3600


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("--mode", choices=["production", "embedded"], help="both by default")
    parser.add_argument("--part", choices=PARTS, action="append", help="all by default")
    options = parser.parse_args()
    allow_most_open_files()
    for mode in [options.mode] if options.mode else ["embedded", "production"]:
        for part in options.part or PARTS:
            print(f"{mode}, {part}:", flush=True)
            with Cluster(production=mode == "production") as cluster:
                asyncio.run(asyncio.wait_for(PARTS[part](cluster), MOST_SECONDS_A_PART))


if __name__ == "__main__":
    main()
