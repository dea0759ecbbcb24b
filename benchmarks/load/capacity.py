"""How many two-player tables the site serves promptly, and what happens with far too many."""

import asyncio
import time
from contextlib import AsyncExitStack
from random import Random
from statistics import median, quantiles

from benchmarks.load.tables import Pair, seated_pairs
from benchmarks.rig.cluster import Cluster

SECONDS_A_MOVE = 2
PROMPT_SECONDS = 0.2
SECONDS_A_STEP = 40
TABLES_A_STEP = 50
MOST_TABLES = 400
OVERLOAD = 2.5
_MOVES_A_GAME = 80


async def measure(cluster: Cluster) -> None:
    pairs: list[Pair] = []
    async with AsyncExitStack() as stack:

        async def seat(count: int, head_start: int) -> None:
            for pair in await stack.enter_async_context(seated_pairs(cluster.urls, count)):
                # So that games end, and are counted and reviewed, as often as in real play.
                await pair.play(Random(len(pairs)).randint(0, head_start))
                pairs.append(pair)

        most = 0
        while len(pairs) < MOST_TABLES:
            await seat(TABLES_A_STEP, _MOVES_A_GAME)
            if await _slowest_percent(pairs) > PROMPT_SECONDS:
                break
            most = len(pairs)
        print(f"  Most tables with 99% of moves within {PROMPT_SECONDS * 1000:.0f} ms: {most}")
        await seat(round(len(pairs) * (OVERLOAD - 1)), 0)
        await _slowest_percent(pairs)

    made = sum(pair.moves_made for pair in pairs)
    stored = int(cluster.run("benchmarks.load.archive", "count-moves"))
    print(f"  Moves acknowledged: {made}, and stored: {stored}")
    if made != stored:
        raise SystemExit("Moves were lost or doubled.")


async def _slowest_percent(pairs: list[Pair]) -> float:
    """Play for one step. The delay is from sending a move until the opponent has it."""
    delays: list[float] = []
    began, random = time.monotonic(), Random(len(pairs))

    async def keep_moving(pair: Pair) -> None:
        due = began + random.uniform(0, SECONDS_A_MOVE)
        while due < began + SECONDS_A_STEP:
            await asyncio.sleep(due - time.monotonic())
            delays.append(await pair.move())
            due = max(due + SECONDS_A_MOVE, time.monotonic())

    await asyncio.gather(*map(keep_moving, pairs))
    slowest = quantiles(delays, n=100)[-1]
    print(
        f"  {len(pairs)} tables: {len(delays) / SECONDS_A_STEP:.0f} moves a second, "
        f"median {median(delays) * 1000:.0f} ms, 99% within {slowest * 1000:.0f} ms",
        flush=True,
    )
    return slowest
