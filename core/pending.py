"""Work that must get done, but not while a player waits.

A `Job` row is the truth about what is left. A task makes it prompt, and the sweep makes it certain.
"""

import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from threading import Lock

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.background import queue
from core.models import Job

logger = logging.getLogger(__name__)

SWEEP_INTERVAL = timedelta(seconds=5)
BUSY_PAUSE = timedelta(seconds=1)
RETRY_PAUSES = [timedelta(seconds=seconds) for seconds in (10, 30, 120, 600, 3600)]
"""After each failure. The last is repeated for as long as the job fails."""

KINDS: dict[str, "Work"] = {}


class Busy(Exception):
    """Raised by a job that would have to wait for a lock. That counts as no failure."""


class Work:
    """One kind of job. `do` is given a key, must be safe to repeat, and may find nothing left."""

    def __init__(self, kind: str, do: Callable[[str], None]) -> None:
        self.kind, self._do = kind, do
        # Two at once end no sooner, and leave less of the interpreter to the moves of players.
        self._at_work = Lock()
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
        # Waiting would take a thread from the bots, and whoever is at work will queue the next.
        if not self._at_work.acquire(blocking=False):
            return
        try:
            if job := self._ready().first():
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

    def _try(self, job: Job, *, forgiving: bool = False) -> None:
        row = Job.objects.filter(pk=job.pk)
        pause = RETRY_PAUSES[min(job.tries, len(RETRY_PAUSES) - 1)]
        retry_at = timezone.now() + pause
        if not row.filter(retry_at=job.retry_at).update(retry_at=retry_at, tries=job.tries + 1):
            return  # Another process took it first.
        # Ordering it again clears the time, and then the row is no longer this try's.
        own_row = row.filter(retry_at=retry_at)
        try:
            self._do(job.key)
        except Busy:
            own_row.update(retry_at=timezone.now() + BUSY_PAUSE, tries=job.tries)
        except Exception:
            if not forgiving:
                raise
            logger.exception("The job %s failed, and will be tried again in %s", job, pause)
            # From now, or a job that fails slowly would be the oldest ready one at once.
            own_row.update(retry_at=timezone.now() + pause)
        else:
            own_row.delete()


def sweep() -> None:
    for work in KINDS.values():
        work.queue_if_ready()
