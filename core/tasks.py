"""A task's name never changes, since a queue may outlast an upgrade."""

import logging
from typing import Any

from celery import current_app, shared_task
from celery.signals import after_task_publish, task_postrun
from django.db import Error as DatabaseError
from django.db import close_old_connections

from core import liveness, pending
from core.liveness import Process

logger = logging.getLogger(__name__)


@shared_task(name="core.work")
def work(kind: str) -> None:
    pending.KINDS[kind].do_next()


@shared_task(name="core.sweep")
def sweep() -> None:
    pending.sweep()


def _answer_to(kind: str, former_task: str, former_sweep: str) -> None:
    """A release's queue may still hold these. Migrations have made jobs of what they were for."""

    @shared_task(name=former_task)
    def do(game_id: str) -> None:
        pending.KINDS[kind].do_now(game_id)

    @shared_task(name=former_sweep)
    def catch_up() -> None:
        pending.KINDS[kind].queue_if_ready()


_answer_to("assess", "daily.assess", "daily.assess_overlooked")
_answer_to("count", "leaderboards.count", "leaderboards.sweep")
_answer_to("review", "reviews.work_out", "reviews.catch_up")


@shared_task(name="daily.pulse")
def take_pulse() -> None:
    """Only beat sends this, so the sending shows that beat is alive."""
    liveness.note(Process.WORKER)


@shared_task(name="daily.answer")
def answer() -> None:
    liveness.note(Process.WORKER)


@task_postrun.connect
def release_connection(task: Any, **signal: Any) -> None:
    if not task.request.is_eager:
        close_old_connections()


@after_task_publish.connect(sender="daily.pulse")
def note_beat(**signal: Any) -> None:
    """Runs in beat itself, so that beat is seen even while no worker runs its tasks."""
    try:
        liveness.note(Process.BEAT)
    except DatabaseError as error:
        logger.warning("Beat's pulse was not stored: %s", error)
    finally:
        # Beat runs no task, after which this would be done.
        close_old_connections()


current_app.add_periodic_task(pending.SWEEP_INTERVAL.total_seconds(), sweep.s(), expires=30)
current_app.add_periodic_task(liveness.INTERVAL.total_seconds(), take_pulse.s(), expires=60)
