"""Celery's worker and beat as threads of the web process, for a site without Redis."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread
from typing import Any

from celery import beat
from celery.worker import WorkController, state

from yatzy_site.celery import app

_STOP_SECONDS = 10


@contextmanager
def worker_and_beat() -> Iterator[None]:
    worker = WorkController(
        app=app,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    worker_thread = Thread(target=worker.start, name="Worker", daemon=True)
    scheduler: Any = beat.EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
    worker_thread.start()
    scheduler.start()
    try:
        yield
    finally:
        scheduler.stop()
        # What Celery's own signal handler does. The value is the exit code.
        state.should_stop = 0  # type: ignore[assignment]
        worker_thread.join(_STOP_SECONDS)
