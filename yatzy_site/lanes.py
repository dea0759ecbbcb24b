"""Each kind of request has its own threads and its own queue, so that none can hold up a move."""

import asyncio
import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime
from typing import TypeVar

from django.utils import timezone

from yatzy_site.raw_requests import Receive

T = TypeVar("T")

_GIVE_WAY_SECONDS = 0.05
_GIVE_WAY_STEP_SECONDS = 0.005


class Busy(Exception):
    """The queue is too long or too slow, and the work was not begun."""


class ClientGone(Exception):
    pass


class Lane:
    """Used from the event loop alone, so it needs no lock."""

    def __init__(
        self, name: str, *, threads: int, queue: int, seconds: float, gives_way: bool = False
    ) -> None:
        self.name, self.threads, self.queue, self.seconds = name, threads, queue, seconds
        self.gives_way = gives_way
        self.jobs = 0
        """Running or queued."""
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._arrivals: dict[object, datetime] = {}
        self._served_until = timezone.now()
        self._has_dropped = False

    @contextmanager
    def serving(self) -> Iterator[None]:
        """Spans a request from its arrival until its answer is ready."""
        self._arrivals[request := object()] = timezone.now()
        try:
            yield
        except (Busy, ClientGone):
            self._has_dropped = True
            raise
        finally:
            del self._arrivals[request]

    def served_until(self) -> datetime:
        """All that came before this has had its turn. It stands still while some get none."""
        if not self._has_dropped:
            self._served_until = next(iter(self._arrivals.values()), timezone.now())
        self._has_dropped = False
        return self._served_until

    async def begin(self, work: Callable[[], T], receive: Receive) -> T:
        """Raises `Busy` or `ClientGone` only if the work was never started."""
        if self.jobs >= self.threads + self.queue:
            raise Busy
        with self._job(work) as job:
            result = asyncio.wrap_future(job)
            if self.jobs > self.threads:
                await self._wait_for_thread(job, result, receive)
            return await result

    async def go_on(self, work: Callable[[], T]) -> T:
        """More of an answer that has begun, which it is too late to refuse."""
        with self._job(work) as job:
            return await asyncio.wrap_future(job)

    def clean_up(self, work: Callable[[], object]) -> None:
        self._executor.submit(work)

    @contextmanager
    def _job(self, work: Callable[[], T]) -> Iterator[Future[T]]:
        self.jobs += 1
        try:
            yield self._executor.submit(self._run, work)
        finally:
            self.jobs -= 1

    def _run(self, work: Callable[[], T]) -> T:
        if self.gives_way:
            _give_way_to_moves()
        return work()

    async def _wait_for_thread(
        self, job: Future[T], result: asyncio.Future[T], receive: Receive
    ) -> None:
        # The body has been read, so all that can still be received is the client's leaving.
        gone = asyncio.ensure_future(receive())
        try:
            await asyncio.wait([result, gone], timeout=self.seconds, return_when="FIRST_COMPLETED")
            if job.cancel():
                raise ClientGone if gone.done() else Busy
        finally:
            gone.cancel()


def _give_way_to_moves() -> None:
    """Threads share one interpreter, so long work lets the moves in hand finish first."""
    until = time.monotonic() + _GIVE_WAY_SECONDS
    while MOVES.jobs and time.monotonic() < until:
        time.sleep(_GIVE_WAY_STEP_SECONDS)


# Together they have fewer threads than PostgreSQL's pool has connections.
MOVES = Lane("moves", threads=4, queue=1000, seconds=10)
# A page gives a poll up after five seconds.
POLLS = Lane("polls", threads=3, queue=1000, seconds=2)
PAGES = Lane("pages", threads=3, queue=500, seconds=15)
# Holds a few classes that sign up at the same moment.
PASSWORDS = Lane("passwords", threads=2, queue=150, seconds=90)
MAIL = Lane("mail", threads=2, queue=100, seconds=30)
HEAVY = Lane("heavy", threads=2, queue=200, seconds=20, gives_way=True)
DOWNLOADS = Lane("downloads", threads=1, queue=20, seconds=30, gives_way=True)
PROBES = Lane("probes", threads=1, queue=20, seconds=3)
LANES = (MOVES, POLLS, PAGES, PASSWORDS, MAIL, HEAVY, DOWNLOADS, PROBES)

# Matched against "METHOD /path", in this order. Django's resolver is too slow for the event loop.
_ROUTES = [
    (MOVES, r"\w+ /games/\w+/(roll|score|take-back|go-on|give-up|reclaim)/"),
    (POLLS, r"\w+ /(games/\w+/table|api/v1/games/\w+|api/v1/solving)/$"),
    (MAIL, r"POST /accounts/(email|password/reset)/$"),
    (PASSWORDS, r"POST /accounts/(signup|login|reauthenticate|password|delete|confirm-email)/"),
    (PASSWORDS, r"POST /admin/(login|password_change|accounts/user)/"),
    (DOWNLOADS, r"\w+ /accounts/download/"),
    (HEAVY, r"\w+ (/api/v1)?/(games/\w+/(review|check)|advice|calculator|leaderboards|players)/"),
    (HEAVY, r"(GET|HEAD) /(me/|book/|daily/(\d|$)|admin/.)"),
    (PROBES, r"\w+ /(readyz|metrics)$"),
]
_PATTERNS = [(lane, re.compile(pattern)) for lane, pattern in _ROUTES]


def lane_for(method: str, path: str) -> Lane:
    request = f"{method} {path}"
    return next((lane for lane, pattern in _PATTERNS if pattern.match(request)), PAGES)
