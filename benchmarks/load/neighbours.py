"""How long ordinary players wait for a move while others ask the site for something heavy."""

import asyncio
import html
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from random import Random
from statistics import median, quantiles
from urllib.parse import urljoin

from benchmarks.load.tables import Pair, seated_pairs
from benchmarks.rig.browser import Browser, Table
from benchmarks.rig.cluster import Cluster

TABLES = 10
SECONDS_A_MOVE = 0.5
SECONDS_A_STEP = 10
SIGN_UPS = 40
DOWNLOADS = 8
GAMES_IN_A_DOWNLOAD = 2000
GAMES_ENDING = 50
CRAWLERS = 4
_BOXES = 13
_PATIENCE_SECONDS = 120
_LINKS = re.compile(r'<a [^>]*href="([/?][^"#]*)')


async def measure(cluster: Cluster) -> None:
    async with AsyncExitStack() as stack:

        async def visitors(count: int) -> list[Browser]:
            browsers = [
                Browser(cluster.urls, Random(number), _PATIENCE_SECONDS) for number in range(count)
            ]
            for browser in browsers:
                await stack.enter_async_context(browser)
                await browser.get("/settings/")
            return browsers

        [veteran] = await visitors(1)
        await veteran.sign_up("veteran")
        review = await (await _up_to_last_box(veteran))()
        await asyncio.to_thread(
            cluster.run, "benchmarks.load.archive", "fill", str(GAMES_IN_A_DOWNLOAD)
        )
        endings = await asyncio.gather(*map(_up_to_last_box, await visitors(GAMES_ENDING)))
        pupils, crawlers = await visitors(SIGN_UPS), await visitors(CRAWLERS)
        pairs = await stack.enter_async_context(seated_pairs(cluster.urls, TABLES))
        await asyncio.gather(*(pair.play(4) for pair in pairs))  # Templates load on first use.

        neighbours: dict[str, Callable[[], Awaitable[str]]] = {
            "Quiet": _quiet,
            f"{SIGN_UPS} sign-ups": partial(_class_signs_up, pupils),
            f"{DOWNLOADS} downloads": partial(_downloads, veteran),
            f"{GAMES_ENDING} games ending": partial(_games_end, endings),
            f"{CRAWLERS} crawlers": partial(_crawl, crawlers, ["/", review, "/players/veteran/"]),
            "A solve": partial(_solve, veteran),
        }
        for name, neighbour in neighbours.items():
            await asyncio.gather(*map(Pair.sit_down, pairs))
            await _play_beside(name, neighbour(), pairs)


async def _play_beside(name: str, work: Awaitable[str], pairs: list[Pair]) -> None:
    """Only moves that are sent while the work goes on are counted."""
    delays: list[float] = []
    began, working = time.monotonic(), asyncio.ensure_future(work)

    async def keep_moving(number: int, pair: Pair) -> None:
        due = began + SECONDS_A_MOVE * number / len(pairs)
        while not (await asyncio.wait([working], timeout=due - time.monotonic()))[0]:
            delays.append(await pair.move())
            due = max(due + SECONDS_A_MOVE, time.monotonic())

    await asyncio.gather(*(keep_moving(*numbered) for numbered in enumerate(pairs)))
    done, slowest = await working, quantiles(delays, n=100, method="inclusive")[-1]
    print(
        f"  {name}: median {median(delays) * 1000:.0f} ms, 99% within {slowest * 1000:.0f} ms "
        f"({len(delays)} moves and {done} in {time.monotonic() - began:.0f} s)",
        flush=True,
    )


async def _quiet() -> str:
    await asyncio.sleep(SECONDS_A_STEP)
    return "nothing else"


async def _class_signs_up(pupils: list[Browser]) -> str:
    await asyncio.gather(*(one.sign_up(f"pupil{number}") for number, one in enumerate(pupils)))
    return f"{len(pupils)} new members"


async def _downloads(member: Browser) -> str:
    """Those that are not done by the end of the step are cancelled."""
    size = 0

    async def download(number: int) -> None:
        nonlocal size
        url = f"{member.urls[number % len(member.urls)]}/accounts/download/everything.json"
        async with member.session.get(url, raise_for_status=True) as response:
            async for chunk in response.content.iter_any():
                size += len(chunk)

    with suppress(TimeoutError):
        async with asyncio.timeout(SECONDS_A_STEP):
            await asyncio.gather(*map(download, range(DOWNLOADS)))
    return f"{size / 1e6:.1f} MB"


async def _up_to_last_box(browser: Browser) -> Callable[[], Awaitable[str]]:
    """Plays a game alone. What it returns fills the last box, and opens and names the review."""
    game = (await browser.post("/games/new/", {"mode": "solo", "rules": "classic"})).redirect
    answer, boxes_left = await browser.get(f"{game}table/"), _BOXES
    while table := Table.read(answer.text):
        route, fields = table.some_move(browser.random, rerolls=0)
        boxes_left -= route == "score"
        if not boxes_left:
            break
        answer = await browser.post(f"{game}{route}/", fields)

    async def finish() -> str:
        await browser.post(f"{game}score/", fields)
        await browser.page(f"{game}review/")  # A 404 unless the game has ended.
        return f"{game}review/"

    return finish


async def _games_end(endings: list[Callable[[], Awaitable[str]]]) -> str:
    reviews = await asyncio.gather(*(finish() for finish in endings))
    return f"{len(reviews)} reviews"


async def _solve(browser: Browser) -> str:
    """The rules have 15.6 million values, and take longer than the step."""
    position = "rules=scandinavian&house=saved_throws:on&dice=1,1,6,6,6&rolls_left=2"
    if (answer := await browser.get(f"/api/v1/advice/?{position}")).status != 202:
        raise RuntimeError(f"No solve began: {answer.text[:200]}")
    await asyncio.sleep(SECONDS_A_STEP)
    return "a solve under way"


async def _crawl(crawlers: list[Browser], starts: list[str]) -> str:
    """They heed no robots.txt, and follow one link after another with no pause."""
    waiting, seen, opened = starts * len(crawlers), set(starts), 0
    until = time.monotonic() + SECONDS_A_STEP

    async def crawl(crawler: Browser) -> None:
        nonlocal opened
        while time.monotonic() < until:
            path = waiting.pop(crawler.random.randrange(len(waiting)))
            for link in map(html.unescape, _LINKS.findall(await crawler.page(path))):
                if (found := urljoin(path, link)) not in seen:
                    seen.add(found)
                    waiting.append(found)
            opened += 1

    await asyncio.gather(*map(crawl, crawlers))
    return f"{opened} pages"
