"""Server CPU that each spectator adds to a move, beside the same move with nobody watching."""

import asyncio
from functools import partial
from random import Random
from statistics import median

from benchmarks.load.cost import MOVES_A_TABLE
from benchmarks.load.meters import cpu_for
from benchmarks.load.tables import Pair, Watch, seated_pairs
from benchmarks.rig.browser import Browser
from benchmarks.rig.cluster import Cluster

SPECTATORS = 300
ROUNDS = 3
# aiohttp opens at most 100 connections for a browser.
_TABS_A_BROWSER = 50


async def measure(cluster: Cluster) -> None:
    rounds = []
    async with seated_pairs(cluster.urls, 1) as [pair]:
        await pair.play(MOVES_A_TABLE)  # Templates load on first use.
        for _ in range(ROUNDS):
            rounds.append([await _move_cost(cluster, pair, count) for count in (0, SPECTATORS)])
    alone, watched = (1000 * median(column) for column in zip(*rounds, strict=True))
    print(f"  A move: {alone:.1f} ms of CPU, and {watched:.1f} ms with {SPECTATORS} spectators")
    print(f"  Each spectator: {(watched - alone) / SPECTATORS:.3f} ms")


async def _move_cost(cluster: Cluster, pair: Pair, count: int) -> float:
    await pair.sit_down()
    browsers = [Browser(cluster.urls, Random(seed)) for seed in range(count // _TABS_A_BROWSER)]
    watches = [Watch(await browser.socket(pair.game)) for browser in browsers * _TABS_A_BROWSER]
    [seconds] = await cpu_for(partial(_play_for, pair, watches), cluster.site)
    for watch in watches:
        await watch.close()
    for browser in browsers:
        await browser.session.close()
    return seconds / MOVES_A_TABLE


async def _play_for(pair: Pair, watches: list[Watch]) -> None:
    """Every spectator gets every table before the next move."""
    for _ in range(MOVES_A_TABLE):
        version = pair.tables[0].version
        await pair.move()
        await asyncio.gather(*(watch.table_after(version) for watch in watches))
