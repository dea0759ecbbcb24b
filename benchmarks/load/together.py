"""A room of phones plays one round together, with the big screen open, beside games alone."""

import asyncio
import html
import re
import time
from collections.abc import Coroutine
from contextlib import AsyncExitStack
from random import Random
from statistics import median, quantiles
from typing import Any, NamedTuple

from benchmarks.rig.browser import Browser, Table
from benchmarks.rig.cluster import Cluster

ENTRANTS = 100
SECONDS_A_MOVE = 2
MOVES_A_TURN = 3
"""The same for all, so that the games end as close together as they began."""
TURNS = 13
BASELINE_TURNS = 3
_TABLE_POLL_SECONDS = 5
_SECONDS_AT_THE_RESULT = 3
_POLLS = re.compile(
    r'id="(cue|screen|event-standings)"[^>]*hx-get="([^"]+)"\s+hx-trigger="every (\d+)s'
)


class Timed(NamedTuple):
    number: int
    seconds: float


class Device:
    """Asks for what its page would: polls, and the inbox's count when its socket says so."""

    def __init__(self, browser: Browser, tasks: asyncio.TaskGroup) -> None:
        self.browser, self._tasks = browser, tasks
        self._of_page: list[asyncio.Task[None]] = []
        self.parts: dict[str, str] = {}
        self.table: Table | None = None
        self.polls_put_off = 0

    async def open(self, path: str, fields: dict[str, Any] | None = None) -> str:
        """Goes to a whole page, by way of a form if there are fields. Returns its address."""
        self.leave()
        if fields is not None:
            path = (await self.browser.post(path, fields)).redirect
        page = await self.browser.page(path)
        self.table, self.parts = Table.read(page), {}
        self._follow_polls(page)
        if self.table:
            self._meanwhile(self._listen(path))
            self._meanwhile(self._poll_table(path))
        return path

    def leave(self) -> None:
        while self._of_page:
            self._of_page.pop().cancel()

    async def until(self, part: str, pattern: str) -> re.Match[str]:
        while not (found := re.search(pattern, self.parts.get(part, ""))):
            await asyncio.sleep(0.05)
        return found

    async def play(self, game: str, turns: int) -> list[Timed]:
        timed, random = [], self.browser.random
        due = time.monotonic() + random.random() * SECONDS_A_MOVE
        for number in range(turns * MOVES_A_TURN):
            await asyncio.sleep(due - time.monotonic())
            assert self.table
            route, fields = self.table.some_move(random, rerolls=(number + 1) % MOVES_A_TURN)
            sent_at = time.monotonic()
            answer = await self.browser.post(f"{game}{route}/", fields)
            timed.append(Timed(number, time.monotonic() - sent_at))
            if answer.status != 200:
                raise RuntimeError(f"A move was answered with {answer.status}: {answer.text[:200]}")
            self.table, due = Table.read(answer.text), due + SECONDS_A_MOVE
        self._follow_polls(answer.text)
        return timed

    def _meanwhile(self, work: Coroutine[None, None, None]) -> None:
        self._of_page.append(self._tasks.create_task(work))

    def _follow_polls(self, page: str) -> None:
        for part, url, seconds in _POLLS.findall(page):
            self.parts[part] = page
            self._meanwhile(self._poll(part, url, int(seconds)))

    async def _poll(self, part: str, url: str, seconds: int) -> None:
        while True:
            await asyncio.sleep(seconds)
            answer = await self.browser.get(html.unescape(url))
            if answer.status == 503:  # A page just asks again.
                self.polls_put_off += 1
            elif answer.status >= 400:
                raise RuntimeError(f"A poll of the {part} was answered with {answer.status}.")
            if found := _POLLS.search(answer.text):
                self.parts[part], url, seconds = answer.text, found[2], int(found[3])

    async def _poll_table(self, game: str) -> None:
        while self.table and not self.table.facts["isOver"]:
            await self.browser.get(f"{game}table/?version={self.table.version}")
            await asyncio.sleep(_TABLE_POLL_SECONDS)

    async def _listen(self, game: str) -> None:
        async with await self.browser.socket(game) as socket:
            async for message in socket:
                if message.data == "inbox":
                    await self.browser.get("/inbox/count/")


async def measure(cluster: Cluster) -> None:
    async with AsyncExitStack() as stack:
        browsers = [Browser(cluster.urls, Random(number)) for number in range(ENTRANTS + 1)]
        for browser in browsers:
            await stack.enter_async_context(browser)
            await browser.get("/settings/")
        tasks = await stack.enter_async_context(asyncio.TaskGroup())
        screen, *phones = (Device(browser, tasks) for browser in browsers)
        for device in (screen, *phones):
            stack.callback(device.leave)

        await screen.browser.sign_up("organiser")
        _report("Alone, in mid-game", await _alone(phones))
        timed = await _together(screen, phones)
        _report("Together", timed)
        _report("  of which the first turn", [each for each in timed if each.number < MOVES_A_TURN])
        last_turn = (TURNS - 1) * MOVES_A_TURN
        _report("  and the last", [each for each in timed if each.number >= last_turn])
        put_off = sum(device.polls_put_off for device in (screen, *phones))
        print(f"  Polls that were told to try again: {put_off}", flush=True)


async def _alone(phones: list[Device]) -> list[Timed]:
    games = [
        await each.open("/games/new/", {"mode": "solo", "rules": "classic"}) for each in phones
    ]
    playing = (phone.play(game, BASELINE_TURNS) for phone, game in zip(phones, games, strict=True))
    return [each for timed in await asyncio.gather(*playing) for each in timed]


async def _together(screen: Device, phones: list[Device]) -> list[Timed]:
    plan = {"title": "Benchmark", "rules": "classic", "rounds": 1, "schedule": "together"}
    await screen.browser.post("/events/new/", plan)
    [event] = re.findall(r'href="(/events/\w{16}/)"', await screen.browser.page("/events/"))
    await screen.open(f"{event}screen/")
    for number, phone in enumerate(phones):
        phone.leave()
        answer = await phone.browser.post(f"{event}join/", {"name": f"Guest {number}"})
        if answer.status >= 400:
            raise RuntimeError(f"A join was answered with {answer.status}.")
    for phone in phones:
        await phone.open(event)
    await screen.browser.post(f"{event}start/", {})

    async def take_part(phone: Device) -> list[Timed]:
        cue = await phone.until("cue", r'(?s)data-milliseconds="(\d+)".*data-follows="(\d+)"')
        phone.leave()
        await asyncio.sleep((int(cue[1]) + phone.browser.random.random() * int(cue[2])) / 1000)
        timed = await phone.play(await phone.open(f"{event}play/", {}), TURNS)
        await asyncio.sleep(_SECONDS_AT_THE_RESULT)
        await phone.open(event)
        return timed

    played = await asyncio.gather(*map(take_part, phones))
    await screen.until("screen", f"After turn {TURNS} of")
    await screen.browser.post(f"{event}finish/", {})
    await screen.until("screen", 'data-scene="podium"')
    return [each for timed in played for each in timed]


def _report(name: str, timed: list[Timed]) -> None:
    waits = [1000 * each.seconds for each in timed]
    print(
        f"  {name}: {len(waits)} moves, median {median(waits):.0f} ms, "
        f"99% within {quantiles(waits, n=100, method='inclusive')[-1]:.0f} ms, "
        f"slowest {max(waits):.0f} ms, {sum(wait > 200 for wait in waits)} over 200 ms",
        flush=True,
    )
