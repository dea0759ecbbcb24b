"""Each kind of request has its own threads and its own queue, so that none can hold up a move."""

import asyncio
import re
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime, timedelta
from threading import Lock
from typing import Any, TypeVar

from django.conf import settings
from django.utils import timezone

from core.limits import counted, network_of
from yatzy_site.raw_requests import Receive

T = TypeVar("T")

_BURST_JOBS = 8
_BURST_SECONDS = 3
_PATIENCE = timedelta(seconds=1)
"""A client that leaves sooner has not been kept waiting."""
_GIVE_WAY_SECONDS = 0.5
_GIVE_WAY_STEP_SECONDS = 0.005


class Busy(Exception):
    """The queue is too long or too slow, and the work was not begun."""


class ClientGone(Exception):
    pass


class Lane:
    """Only the event loop calls it. Its threads do nothing but take jobs from `_waiting`."""

    def __init__(
        self, name: str, *, threads: int, queue: int, seconds: float, gives_way: bool = False
    ) -> None:
        self.name, self.threads, self.queue, self.seconds = name, threads, queue, seconds
        self.gives_way = gives_way
        self.jobs = 0
        """Running or queued."""
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._waiting: deque[tuple[float, Future[Any], Callable[[], Any]]] = deque()
        self._taking = Lock()
        self._stays_long = False
        self._by_address: Counter[str] = Counter()
        self._arrivals: dict[object, datetime] = {}
        self._served_until = timezone.now()
        self._has_dropped = False

    @contextmanager
    def share_of(self, address: str) -> Iterator[None]:
        """One address may fill half of the queue. Refusing it more stops nobody's clock."""
        with counted(self._by_address, network_of(address)) as count:
            if count > self.threads + self.queue / 2 * settings.RATE_LIMIT_FACTOR:
                raise Busy
            yield

    @contextmanager
    def serving(self) -> Iterator[None]:
        """Spans a request from its arrival until its answer is ready."""
        self._arrivals[request := object()] = arrived = timezone.now()
        try:
            yield
        except Busy:
            self._has_dropped = True
            raise
        except ClientGone:
            # Or anyone could stop every clock by sending moves and hanging up.
            self._has_dropped |= timezone.now() - arrived > _PATIENCE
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
        job: Future[T] = Future()
        self._waiting.append((time.monotonic(), job, work))
        self._executor.submit(self._run_next)
        self.jobs += 1
        try:
            yield job
        finally:
            self.jobs -= 1

    def _run_next(self) -> None:
        """In a burst the newest goes first, so that it delays those who made it and nobody else.

        A queue that stays long is no burst. Some would always be passed over, and clocks with them.
        """
        with self._taking:
            is_long = len(self._waiting) > _BURST_JOBS
            is_old = time.monotonic() - self._waiting[0][0] >= _BURST_SECONDS
            self._stays_long = is_long and (is_old or self._stays_long)
            is_burst = is_long and not self._stays_long
            _, job, work = self._waiting.pop() if is_burst else self._waiting.popleft()
        if self.gives_way and not job.cancelled():
            _give_way_to_moves()
        if job.set_running_or_notify_cancel():
            try:
                job.set_result(work())
            except BaseException as error:
                job.set_exception(error)

    async def _wait_for_thread(
        self, job: Future[T], result: asyncio.Future[Any], receive: Receive
    ) -> None:
        # The body has been read, so all that can still be received is the client's leaving.
        gone: asyncio.Future[Any] = asyncio.ensure_future(receive())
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
# One hash fills a core. The queue holds a few classes that sign up at the same moment.
PASSWORDS = Lane("passwords", threads=1, queue=150, seconds=180)
MAIL = Lane("mail", threads=2, queue=100, seconds=30)
HEAVY = Lane("heavy", threads=2, queue=200, seconds=20, gives_way=True)
# Waits for a review that no worker has made yet.
REVIEWS = Lane("reviews", threads=1, queue=200, seconds=60, gives_way=True)
DOWNLOADS = Lane("downloads", threads=1, queue=20, seconds=30, gives_way=True)
PROBES = Lane("probes", threads=1, queue=20, seconds=3)
LANES = (MOVES, POLLS, PAGES, PASSWORDS, MAIL, HEAVY, REVIEWS, DOWNLOADS, PROBES)

# Matched against "METHOD /path", in this order. Django's resolver is too slow for the event loop.
_ROUTES = [
    (MOVES, r"\w+ /games/\w+/(roll|score|take-back|go-on|give-up|reclaim)/"),
    (POLLS, r"\w+ /(games/\w+/table|api/v1/games/\w+|api/v1/solving)/$"),
    (POLLS, r"\w+ /(waiting|quick-match/bar)/$"),
    (POLLS, r"\w+ /(inbox/(count|list)|api/v1/inbox|your-games)/$"),
    (POLLS, r"\w+ /events/\w+/cue/$"),
    (MAIL, r"POST /accounts/(email|password/reset)/$"),
    (PASSWORDS, r"POST /accounts/(signup|login|reauthenticate|password|delete|confirm-email)/"),
    (PASSWORDS, r"POST /admin/(login|password_change|accounts/user)/"),
    (DOWNLOADS, r"\w+ /accounts/download/"),
    (REVIEWS, r"\w+ (/api/v1)?/games/\w+/review/"),
    (REVIEWS, r"\w+ /puzzles/mine/\w+/"),
    (REVIEWS, r"\w+ /events/\w+/compare/"),
    (HEAVY, r"\w+ /puzzles/"),
    (HEAVY, r"\w+ /(games/\w+/check|api/v1/advice|calculator|leaderboards|players)/"),
    (HEAVY, r"(GET|HEAD) /(me/|book/|house-rules/change/|daily/|admin/.)"),
    (HEAVY, r"(GET|HEAD) (/api/v1)?/events/\w{16}/(standings/|standings.csv|screen/)?$"),
    (HEAVY, r"(GET|HEAD) /clubs/\w{16}/($|league/|champions/|members/$)"),
    (HEAVY, r"POST /admin/core/ownsite/"),
    (PROBES, r"\w+ /(readyz|metrics)$"),
]
_PATTERNS = [(lane, re.compile(pattern)) for lane, pattern in _ROUTES]


def lane_for(method: str, path: str) -> Lane:
    request = f"{method} {path}"
    return next((lane for lane, pattern in _PATTERNS if pattern.match(request)), PAGES)
