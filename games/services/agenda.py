"""A worker's own list of near due times. A trip through the broker costs as much as a bot's step.

It is only in memory: whatever is lost with the process, the sweep finds.
"""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from datetime import datetime

from celery.utils.timer2 import Timer
from django.conf import settings
from django.db import close_old_connections
from django.utils import timezone

logger = logging.getLogger(__name__)

Act = Callable[[str, int], None]


class Agenda:
    def __init__(self, act: Act, threads: Executor) -> None:
        self._act, self._threads = act, threads
        self._entries: set[tuple[str, int, datetime]] = set()
        self.timer = Timer(max_interval=settings.CELERY_WORKER_TIMER_PRECISION)
        # Left to the first entry, two threads could start it at once, and one would raise.
        self.timer.ensure_started()

    def add(self, game_id: str, version: int, at: datetime) -> None:
        """A repeat is dropped, or sweeps would make a worker that is behind fall further behind."""
        entry = (game_id, version, at)
        if entry not in self._entries:
            self._entries.add(entry)
            seconds = (at - timezone.now()).total_seconds()
            self.timer.call_after(seconds, self._threads.submit, (self._run, *entry))

    def _run(self, game_id: str, version: int, at: datetime) -> None:
        try:
            self._act(game_id, version)
        except Exception:
            logger.exception("Game %s was due, and is left to the next sweep", game_id)
        finally:
            self._entries.discard((game_id, version, at))
            close_old_connections()


current: Agenda | None = None
"""None in a process that runs no worker."""


@contextmanager
def kept(act: Act, threads: Executor) -> Iterator[None]:
    global current
    agenda = current = Agenda(act, threads)
    try:
        yield
    finally:
        current = None
        agenda.timer.clear()
