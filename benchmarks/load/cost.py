"""Server CPU for one move, with its answer and both pushes, beside that for an empty view."""

import asyncio
import sys
from contextlib import AsyncExitStack
from random import Random
from statistics import median

from benchmarks.load.meters import cpu_for
from benchmarks.load.tables import Pair, seated_pairs
from benchmarks.rig.browser import Browser
from benchmarks.rig.cluster import Cluster
from benchmarks.rig.services import free_port

AT_ONCE = 4
ROUNDS = 5
# No game of two ends sooner.
MOVES_A_TABLE = 50
EMPTY_VIEWS_A_ROUND = 1000


async def measure(cluster: Cluster, *, as_members: bool = False) -> None:
    port = free_port()
    baseline = cluster.web(
        "baseline", port, [sys.executable, "-m", "benchmarks.load.baseline", port]
    )
    await asyncio.to_thread(baseline.start)
    rounds = []
    async with AsyncExitStack() as stack:
        stack.callback(baseline.stop)
        caller = await stack.enter_async_context(Browser([f"http://127.0.0.1:{port}"], Random()))
        seating = seated_pairs(cluster.urls, AT_ONCE, as_members=as_members)
        pairs = await stack.enter_async_context(seating)

        async def call_empty_views() -> None:
            for _ in range(EMPTY_VIEWS_A_ROUND // AT_ONCE):
                await asyncio.gather(*(caller.get("/games/empty/roll/") for _ in range(AT_ONCE)))

        async def make_moves() -> None:
            await asyncio.gather(*(pair.play(MOVES_A_TABLE) for pair in pairs))

        await make_moves()  # Templates and tables load on first use.
        for _ in range(ROUNDS):
            await asyncio.gather(*map(Pair.sit_down, pairs))
            [empty] = await cpu_for(call_empty_views, [baseline])
            site, stores = await cpu_for(make_moves, cluster.site, cluster.stores)
            moves = AT_ONCE * MOVES_A_TABLE
            rounds.append((empty / EMPTY_VIEWS_A_ROUND, site / moves, stores / moves))

    empty, site, stores = (1000 * median(column) for column in zip(*rounds, strict=True))
    print(f"  An empty view: {empty:.2f} ms of CPU")
    print(f"  A move: {site:.1f} ms, {site / empty:.1f} times that")
    if cluster.stores:
        print(f"  PostgreSQL and Redis besides: {stores:.1f} ms")
