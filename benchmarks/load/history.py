"""Whether a move, or one of the site's sweeps, costs more once many games are stored."""

import asyncio

from benchmarks.load import cost
from benchmarks.load.tables import seated_pairs
from benchmarks.rig.cluster import Cluster

STORED_GAMES = (10_000, 100_000)


async def measure(cluster: Cluster) -> None:
    async with seated_pairs(cluster.urls, 1, rerolls=0) as [pair]:
        await pair.play_a_game()
    for count in STORED_GAMES:
        await asyncio.to_thread(cluster.run, "benchmarks.load.archive", "fill", str(count))
        print(f" With {count} stored games:", flush=True)
        await cost.measure(cluster)
        print(cluster.run("benchmarks.load.archive", "time-sweeps"), end="", flush=True)
