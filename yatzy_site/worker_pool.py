"""Celery's pool: threads in four lanes, so that a bot or a clock never waits for slower work."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any

from celery.concurrency.base import BasePool, apply_target

PROMPT_TASKS = {"games.act_when_due", "games.sweep", "daily.pulse", "daily.answer"}
PENDING_TASK = "core.work"
PUSH_TASK = "notices.push"
CHORE_THREADS = 2
PUSH_THREADS = 3


class Lanes(BasePool):
    """The worker's concurrency is the number of threads in the prompt lane."""

    limit: int
    body_can_be_buffer = True
    signal_safe = False

    def on_start(self) -> None:
        # Celery's command imports its pool before Django is set up.
        from core import pending
        from games.services import agenda, due

        self._prompt = ThreadPoolExecutor(self.limit, "Prompt")
        self._chores = ThreadPoolExecutor(CHORE_THREADS, "Chore")
        self._pushes = ThreadPoolExecutor(PUSH_THREADS, "Notification")
        self._pending = SimpleQueue[Callable[[], object]]()
        # A kind takes one thread at most, and the spare one turns away its further tasks.
        # A stop doesn't wait for these: a job may take minutes, and its row outlasts the process.
        for _ in range(len(pending.KINDS) + 1):
            Thread(target=self._do_pending, name="Pending", daemon=True).start()

        self._stops = ExitStack()
        for lane in (self._pushes, self._chores, self._prompt):
            self._stops.callback(lane.shutdown, cancel_futures=True)
        self._stops.enter_context(agenda.kept(due.act_when_due, self._prompt))

    def on_stop(self) -> None:
        self._stops.close()

    def on_apply(self, target: Any, args: Any, kwargs: Any, **options: Any) -> None:
        run, task = partial(apply_target, target, args, kwargs, **options), args[0]
        if task == PENDING_TASK:
            self._pending.put(run)
        elif task == PUSH_TASK:
            self._pushes.submit(run)
        else:
            (self._prompt if task in PROMPT_TASKS else self._chores).submit(run)

    def _do_pending(self) -> None:
        while True:
            self._pending.get()()
