"""Simulated players who behave as the page does, and note all that the site tells them."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any

from benchmarks.rig.browser import NETWORK_ERRORS, Answer, Browser, Table
from yatzy.rules import RULES

# The same pauses as static/js/table/connection.js.
POLL_SECONDS = 1
POLL_BEHIND_SOCKET_SECONDS = 5
RECONNECT_SECONDS = 2
# The mode, and how many people play.
KINDS_OF_GAME = (("online", 2), ("solo", 1), ("bots", 1), ("online", 3))
NO_FAULT = "between faults"


@dataclass
class Notes:
    acknowledged: list[dict[str, Any]] = field(default_factory=list)
    last_seen: list[tuple[str, int]] = field(default_factory=list)
    """For each player and game, the version that they ended on."""
    members: list[str] = field(default_factory=list)
    answers: Counter[tuple[str, str, int]] = field(default_factory=Counter)
    """By the fault that lasted from request to answer, the kind of request, and the status."""
    slowest: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    """For each fault, the longest wait of a move or poll that was sent while it lasted."""
    unclear: list[str] = field(default_factory=list)
    fault: str = NO_FAULT

    @contextmanager
    def during(self, fault: str) -> Iterator[None]:
        self.fault = fault
        try:
            yield
        finally:
            self.fault = NO_FAULT


class Player:
    def __init__(self, browser: Browser, notes: Notes, think: float) -> None:
        self.browser, self.notes, self.think = browser, notes, think
        self.table: Table | None = None
        self.socket_works = False
        self.news = asyncio.Event()

    async def insist(self, send: Callable[[], Awaitable[Answer]]) -> Answer:
        """Try again until the site takes it, as a person would."""
        while (answer := await self._try("other", send)) is None or answer.status >= 500:
            await asyncio.sleep(POLL_SECONDS)
        if answer.status >= 400:
            raise RuntimeError(f"Refused with {answer.status}: {answer.text[:300]}")
        return answer

    async def play(self, game: str) -> None:
        async with asyncio.TaskGroup() as tasks:
            staying_current = [tasks.create_task(keep(game)) for keep in (self._listen, self._poll)]
            while not (self.table and self.table.facts["isOver"]):
                if self.table and self.table.facts["mayMove"]:
                    await asyncio.sleep(self.browser.random.uniform(0, 2 * self.think))
                    await self._move(game, self.table)
                else:
                    await self.news.wait()
                    self.news.clear()
            for task in staying_current:
                task.cancel()
        self.notes.last_seen.append((self.table.facts["id"], self.table.version))

    async def _move(self, game: str, table: Table) -> None:
        route, fields = table.some_move(self.browser.random, rerolls=0.3)
        answer = await self._try("move", partial(self.browser.post, f"{game}{route}/", fields))
        after = self._offer(answer.text) if answer else None
        if answer and after and answer.status == 200:
            seen = {"game": after.facts["id"], "number": after.version, "dice": after.facts["dice"]}
            self.notes.acknowledged.append(fields | seen | {"type": route})
        elif not after:
            await asyncio.sleep(POLL_SECONDS / 2)

    async def _listen(self, game: str) -> None:
        while True:
            with suppress(*NETWORK_ERRORS):
                async with await self.browser.socket(game) as socket:
                    async for message in socket:
                        self.socket_works = self._offer(str(message.data)) is not None
            self.socket_works = False
            await asyncio.sleep(RECONNECT_SECONDS)

    async def _poll(self, game: str) -> None:
        silent = 0
        while True:
            await asyncio.sleep(POLL_SECONDS)
            silent += POLL_SECONDS
            if self.socket_works and silent < POLL_BEHIND_SOCKET_SECONDS:
                continue
            silent, known = 0, self.table.version if self.table else -1
            path = f"{game}table/?version={known}"
            answer = await self._try("poll", partial(self.browser.get, path))
            if answer and answer.status == 200 and self._offer(answer.text):
                self.socket_works = False

    def _offer(self, fragment: str) -> Table | None:
        table = Table.read(fragment)
        if table and (self.table is None or table.version > self.table.version):
            self.table = table
            self.news.set()
        return table

    async def _try(self, kind: str, send: Callable[[], Awaitable[Answer]]) -> Answer | None:
        fault, sent_at = self.notes.fault, time.monotonic()
        try:
            answer = await send()
        except NETWORK_ERRORS:
            return None
        finally:
            if kind != "other":
                waited = time.monotonic() - sent_at
                self.notes.slowest[fault] = max(self.notes.slowest[fault], waited)
        throughout = fault if fault == self.notes.fault else NO_FAULT
        self.notes.answers[throughout, kind, answer.status] += 1
        if answer.status >= 500 and not (answer.status == 503 and "try again" in answer.text):
            self.notes.unclear.append(f"{fault}: a request ({kind}) got {answer.status}.")
        return answer


async def sign_up(urls: list[str], notes: Notes, random: Random) -> None:
    name, password = f"pupil{random.randrange(10**9)}", f"pond-{random.random()}"
    fields = {"username": name, "password1": password, "password2": password, "once": name}
    async with Browser(urls, random) as browser:
        pupil = Player(browser, notes, think=0)
        await pupil.insist(partial(browser.get, "/accounts/signup/"))
        await pupil.insist(partial(browser.post, "/accounts/signup/", fields))
        if any(cookie.key == "sessionid" for cookie in browser.session.cookie_jar):
            notes.members.append(name)
        else:
            notes.unclear.append(f"{name} signed up, but was not signed in.")


async def play_one_game(
    urls: list[str], notes: Notes, table: int, random: Random, think: float
) -> None:
    """Each table keeps to one kind of game, so that every fault meets every kind."""
    mode, people = KINDS_OF_GAME[table % len(KINDS_OF_GAME)]
    fields = {"mode": mode, "rules": random.choice(list(RULES)), "players": max(people, 2)}
    fields |= {"level": "easy", "pace": "fast"}
    async with AsyncExitStack() as stack:
        browsers = [await stack.enter_async_context(Browser(urls, random)) for _ in range(people)]
        host, *guests = players = [Player(browser, notes, think) for browser in browsers]
        for player in players:
            await player.insist(partial(player.browser.get, "/"))
        game = (await host.insist(partial(host.browser.post, "/games/new/", fields))).redirect

        async def join_and_play(guest: Player) -> None:
            await guest.insist(partial(guest.browser.post, f"{game}join/", {}))
            await guest.play(game)

        await asyncio.gather(host.play(game), *map(join_and_play, guests))
