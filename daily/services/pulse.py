"""Signs of life from beat and the worker. They go to the database, which every process shares."""

import logging
from datetime import datetime, timedelta

from celery import signature
from django.db import Error as DatabaseError
from django.db import close_old_connections
from django.utils import timezone
from kombu.exceptions import OperationalError

from daily.models import Pulse

logger = logging.getLogger(__name__)

INTERVAL = timedelta(seconds=10)
SILENCE = timedelta(minutes=1)
"""A process that has been silent for longer counts as stopped."""


def last_seen() -> Pulse:
    return Pulse.objects.first() or Pulse()


def is_recent(seen_at: datetime | None) -> bool:
    return seen_at is not None and timezone.now() - seen_at <= SILENCE


def ensure_row() -> None:
    Pulse.objects.get_or_create(pk=1)


def note_worker() -> None:
    _note("worker_at")


def note_beat() -> None:
    """Runs in beat itself, so that beat is seen even while no worker runs its tasks."""
    try:
        _note("beat_at")
    except DatabaseError as error:
        logger.warning("Beat's pulse was not stored: %s", error)
    finally:
        # Celery does this round a task, but nothing does it for beat.
        close_old_connections()


def ask_worker() -> bool:
    """Without beat a worker has nothing to do, and can't be told from one that has stopped.

    False if the broker can't be reached.
    """
    try:
        signature("daily.answer").apply_async(expires=SILENCE.total_seconds())
    except OperationalError:
        return False
    return True


def _note(field: str) -> None:
    if not Pulse.objects.update(**{field: timezone.now()}):
        ensure_row()
        Pulse.objects.update(**{field: timezone.now()})
