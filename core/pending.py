"""Work that must get done, but not while a player waits.

A `Job` row is the truth about what is left. A task makes it prompt, and the sweep makes it certain.
"""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from datetime import datetime, timedelta
from functools import partial
from threading import Event, Lock, Thread

from django.core.cache import cache
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.background import queue
from core.models import Job

logger = logging.getLogger(__name__)

SWEEP_INTERVAL = timedelta(seconds=5)
BUSY_PAUSE = timedelta(seconds=1)
RETRY_PAUSES = [timedelta(seconds=seconds) for seconds in (10, 30, 120, 600, 3600)]
"""After each failure. The last is repeated for as long as the job fails."""
RENEWAL_INTERVAL = timedelta(seconds=3)
BACKLOG = 20
"""When more jobs than this are ready, those that are ordered afterwards go first."""
REST_FACTOR = 3
"""A kind rests for this many times the CPU that a job took from this interpreter."""
LONGEST_REST_SECONDS = 1
LONGEST_TURN = timedelta(seconds=15)
_TURN_POLL_SECONDS = 0.05

KINDS: dict[str, "Work"] = {}


class Busy(Exception):
    """Raised by a job that would have to wait for a lock. That counts as no failure."""


class Work:
    """One kind of job. `do` is given a key, must be safe to repeat, and may find nothing left."""

    def __init__(self, kind: str, do: Callable[[str], None]) -> None:
        self.kind, self._do = kind, do
        # Two at once end no sooner, and leave less of the interpreter to the moves of players.
        self._at_work = Lock()
        self._backlog_ends: list[int] = []
        KINDS[kind] = self

    def order(self, key: str) -> None:
        """Call in the transaction that makes it needed. A job that is under way is done again."""
        Job.objects.bulk_create(
            [Job(kind=self.kind, key=key)],
            update_conflicts=True,
            unique_fields=["kind", "key"],
            update_fields=["tries", "retry_at"],
        )
        transaction.on_commit(partial(queue, "core.work", self.kind))

    def cancel(self, key: str) -> None:
        """A job that is under way is finished all the same."""
        self._jobs().filter(key=key).delete()

    def waiting(self) -> QuerySet[Job, str]:
        """The keys, oldest first. A key stays until just after its job is done."""
        return self._jobs().values_list("key", flat=True)

    def do_now(self, key: str) -> None:
        """In the caller's thread, if it is pending. A failure is the caller's."""
        if job := self._jobs().filter(key=key).first():
            self._try(job)

    def do_all_now(self) -> None:
        for key in list(self.waiting()):
            self.do_now(key)

    def do_next(self) -> None:
        """One job to a task, so that other tasks get their turn however much is pending."""
        # Waiting would take a thread from another kind, and whoever is at work will queue the next.
        if not self._at_work.acquire(blocking=False):
            return
        try:
            if job := self._next():
                with _resting_afterwards():
                    self._try(job, forgiving=True)
        finally:
            self._at_work.release()
        self.queue_if_ready()

    def queue_if_ready(self) -> None:
        if self._ready().exists():
            queue("core.work", self.kind)

    def _jobs(self) -> QuerySet[Job]:
        return Job.objects.filter(kind=self.kind).order_by("pk")

    def _ready(self) -> QuerySet[Job]:
        return self._jobs().exclude(retry_at__gt=timezone.now())

    def _next(self) -> Job | None:
        """The oldest of those after the last backlog, as somebody is likely to wait for them."""
        ends = self._backlog_ends
        while True:
            newer = self._ready().filter(pk__gt=ends[-1] if ends else 0)
            jobs = list(newer[: BACKLOG + 1])
            if len(jobs) > BACKLOG:
                ends.extend(newer.reverse().values_list("pk", flat=True)[:1])
            if jobs:
                return jobs[0]
            if not ends:
                return None
            ends.pop()

    def _try(self, job: Job, *, forgiving: bool = False) -> None:
        pause = RETRY_PAUSES[min(job.tries, len(RETRY_PAUSES) - 1)]
        claim = _Claim(job)
        if not claim.extend(pause, tries=job.tries + 1):
            return  # Another process took it first.
        try:
            # A caller's transaction would keep the row from the thread that renews it.
            with nullcontext() if connection.in_atomic_block else claim.renewed(pause):
                self._do(job.key)
        except Busy:
            claim.extend(BUSY_PAUSE, tries=job.tries)
        except Exception:
            if not forgiving:
                raise
            logger.exception("The job %s failed, and will be tried again in %s", job, pause)
            # From now, or a job that fails slowly would be the oldest ready one at once.
            claim.extend(pause)
        else:
            claim.finish()


class _Claim:
    """One try's hold on a job. Ordering the job again clears its time, which ends the hold.

    It writes in transactions, since on SQLite only those queue fairly for the lock.
    """

    def __init__(self, job: Job) -> None:
        self._job = job
        self._until: datetime | None = job.retry_at

    def extend(self, by: timedelta, **changes: int) -> bool:
        until = timezone.now() + by
        with transaction.atomic():
            is_held = self._row().update(retry_at=until, **changes)
        if is_held:
            self._until = until
        return bool(is_held)

    def finish(self) -> None:
        with transaction.atomic():
            self._row().delete()

    @contextmanager
    def renewed(self, by: timedelta) -> Iterator[None]:
        """So that no other process takes up a job that is only long."""
        is_done = Event()
        renewer = Thread(target=self._renew, args=[by, is_done], name="Claim", daemon=True)
        renewer.start()
        try:
            yield
        finally:
            is_done.set()
            renewer.join()

    def _renew(self, by: timedelta, is_done: Event) -> None:
        while not is_done.wait(RENEWAL_INTERVAL.total_seconds()):
            try:
                self.extend(by)
            except DatabaseError as error:
                logger.warning("The claim on the job %s was not renewed: %s", self._job, error)
            finally:
                connection.close()

    def _row(self) -> QuerySet[Job]:
        return Job.objects.filter(pk=self._job.pk, retry_at=self._until)


@contextmanager
def _resting_afterwards() -> Iterator[None]:
    """Leaves most of the interpreter, and of SQLite's one lock, to moves."""
    began = time.thread_time()
    yield
    time.sleep(min((time.thread_time() - began) * REST_FACTOR, LONGEST_REST_SECONDS))


@contextmanager
def one_at_a_time(name: str) -> Iterator[None]:
    """Waits for any thread or process that is at the same work, whose result may then be there.

    It only saves effort. If the cache is lost or the other is slow, both go ahead.
    """
    key, seconds = f"at-work.{name}", LONGEST_TURN.total_seconds()
    for _ in range(round(seconds / _TURN_POLL_SECONDS)):
        if cache.add(key, True, seconds):
            break
        time.sleep(_TURN_POLL_SECONDS)
    try:
        yield
    finally:
        cache.delete(key)


def sweep() -> None:
    for work in KINDS.values():
        work.queue_if_ready()
