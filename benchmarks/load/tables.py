"""Two simulated people at one table, each with a socket."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random

from aiohttp import ClientWebSocketResponse

from benchmarks.rig.browser import REQUEST_SECONDS, Browser, Table


class Watch:
    """A socket that is always read, since reading is what answers the server's pings."""

    def __init__(self, socket: ClientWebSocketResponse) -> None:
        self.socket, self.arrived = socket, asyncio.Queue[str]()
        self.reading = asyncio.create_task(self._read())

    async def _read(self) -> None:
        async for message in self.socket:
            self.arrived.put_nowait(message.data)

    async def table_after(self, version: int) -> Table:
        async with asyncio.timeout(REQUEST_SECONDS):
            while not (table := Table.read(await self.arrived.get())) or table.version <= version:
                pass
        return table

    async def close(self) -> None:
        await self.socket.close()
        await self.reading


class Pair:
    def __init__(self, browsers: list[Browser], rerolls: float) -> None:
        self.browsers, self.rerolls = browsers, rerolls
        self.sockets: list[Watch] = []
        self.tables: list[Table] = []
        self.game, self.moves_made = "", 0

    @property
    def is_over(self) -> bool:
        return bool(self.tables[0].facts["isOver"])

    async def sit_down(self) -> None:
        await self.get_up()
        host, guest = self.browsers
        fields = {"mode": "online", "rules": "classic", "players": 2, "pace": "days"}
        self.game = (await host.post("/games/new/", fields)).redirect
        await guest.post(f"{self.game}join/", {})
        self.sockets = [Watch(await browser.socket(self.game)) for browser in self.browsers]
        self.tables = [await socket.table_after(0) for socket in self.sockets]

    async def get_up(self) -> None:
        for socket in self.sockets:
            await socket.close()

    async def play(self, moves: int) -> None:
        for _ in range(moves):
            await self.move()

    async def play_a_game(self) -> None:
        await self.move()
        while not self.is_over:
            await self.move()

    async def move(self) -> float:
        """Waits until both sockets have the new table, and returns the opponent's wait."""
        if self.is_over:
            await self.sit_down()
        mover = int(self.tables[0].facts["mover"])
        browser, table = self.browsers[mover], self.tables[mover]
        route, fields = table.some_move(browser.random, self.rerolls)
        sent_at = time.monotonic()
        answering = asyncio.create_task(browser.post(f"{self.game}{route}/", fields))
        self.tables[1 - mover] = await self.sockets[1 - mover].table_after(table.version)
        delay = time.monotonic() - sent_at
        self.tables[mover] = await self.sockets[mover].table_after(table.version)
        if (answer := await answering).status != 200:
            raise RuntimeError(f"A move was answered with {answer.status}: {answer.text[:200]}")
        self.moves_made += 1
        return delay


@asynccontextmanager
async def seated_pairs(
    urls: list[str], count: int, rerolls: float = 0.7, *, as_members: bool = False
) -> AsyncIterator[list[Pair]]:
    async with AsyncExitStack() as stack:
        pairs = []
        for number in range(count):
            random = Random(number)
            browsers = [await stack.enter_async_context(Browser(urls, random)) for _ in range(2)]
            for browser in browsers:
                await browser.get("/settings/")
                if as_members:
                    await browser.sign_up(f"member{secrets.token_hex(4)}")
            pairs.append(pair := Pair(browsers, rerolls))
            await pair.sit_down()
            stack.push_async_callback(pair.get_up)
        yield pairs
