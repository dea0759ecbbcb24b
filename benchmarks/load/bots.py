"""Whether bots keep their pace when many games need them at once."""

import asyncio
import time
from contextlib import AsyncExitStack
from random import Random
from statistics import median, quantiles

from benchmarks.load.meters import cpu_seconds
from benchmarks.load.tables import Watch
from benchmarks.rig.browser import Browser
from benchmarks.rig.cluster import Cluster

GAMES = 200
STEP_SECONDS = 1
"""The default of YATZY_BOT_STEP_SECONDS."""
SECONDS_TO_SPREAD = 13
"""About one round, over which the games begin."""
SECONDS_MEASURED = 26
_PERSON, _FIRST_BOT = 0, 1


class BotTable:
    """A person with a socket, who fills a box after one throw, against three Hard bots."""

    def __init__(self, browser: Browser, game: str, socket: Watch) -> None:
        self.browser, self.game, self.socket = browser, game, socket
        self.steps: list[float] = []
        self.bot_moves = 0

    async def play(self, after_seconds: float) -> None:
        table = await self.socket.table_after(-1)
        await asyncio.sleep(after_seconds)
        shown_at = time.monotonic()
        while True:
            mover = table.facts["mover"]
            if mover == _PERSON:
                route, fields = table.some_move(self.browser.random, rerolls=0)
                answer = await self.browser.post(f"{self.game}{route}/", fields)
                if answer.status != 200:
                    raise RuntimeError(f"A move was answered with {answer.status}")
            before, table = table, await self.socket.table_after(table.version)
            began, shown_at = shown_at, time.monotonic()
            if mover != _PERSON:
                self.bot_moves += table.version - before.version
            # The first bot has another pace, as it leaves time to take a box back.
            if mover not in (_PERSON, _FIRST_BOT):
                self.steps.append((shown_at - began) / (table.version - before.version))


async def measure(cluster: Cluster) -> None:
    async with AsyncExitStack() as stack:
        tables = [await _sit_down(stack, cluster, number) for number in range(GAMES)]
        async with asyncio.TaskGroup() as group:
            playing = [
                group.create_task(table.play(SECONDS_TO_SPREAD * number / GAMES))
                for number, table in enumerate(tables)
            ]
            await asyncio.sleep(SECONDS_TO_SPREAD)
            for table in tables:
                table.steps, table.bot_moves = [], 0
            cpu_before = cpu_seconds(cluster.site)
            await asyncio.sleep(SECONDS_MEASURED)
            cpu = cpu_seconds(cluster.site) - cpu_before
            for task in playing:
                task.cancel()

    steps = [step for table in tables for step in table.steps]
    moves = sum(table.bot_moves for table in tables)
    print(
        f"  {GAMES} games: a step is set to {STEP_SECONDS:.2f} s, and takes {median(steps):.2f} s "
        f"(the median), 99% within {quantiles(steps, n=100)[-1]:.2f} s"
    )
    print(
        f"  {moves / SECONDS_MEASURED:.0f} steps a second, at {cpu / moves * 1000:.1f} ms of CPU "
        "each, with the people's moves between them"
    )


async def _sit_down(stack: AsyncExitStack, cluster: Cluster, number: int) -> BotTable:
    browser = await stack.enter_async_context(Browser(cluster.urls, Random(number)))
    await browser.get("/settings/")
    fields = {"mode": "bots", "rules": "classic", "players": 4, "level": "hard"}
    game = (await browser.post("/games/new/", fields)).redirect
    socket = Watch(await browser.socket(game))
    stack.push_async_callback(socket.close)
    return BotTable(browser, game, socket)
