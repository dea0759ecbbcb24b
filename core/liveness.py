"""Signs of life from the site's processes. They go to the database, which all of them share."""

from datetime import datetime, timedelta
from enum import StrEnum

from django.utils import timezone

from core.background import queue
from core.models import Heartbeat

INTERVAL = timedelta(seconds=10)
"""How often beat sends the worker a task for nothing but to show that both are alive."""
SILENCE = timedelta(minutes=1)
"""A process that has been silent for longer counts as stopped."""


class Process(StrEnum):
    WEB = "web"
    WORKER = "worker"
    BEAT = "beat"


def note(process: Process, at: datetime | None = None) -> None:
    heartbeat = Heartbeat(process=process, at=at or timezone.now())
    Heartbeat.objects.bulk_create(
        [heartbeat], update_conflicts=True, unique_fields=["process"], update_fields=["at"]
    )


def last_seen(process: Process, *, lock: bool = False) -> datetime | None:
    heartbeats = Heartbeat.objects.select_for_update() if lock else Heartbeat.objects
    return heartbeats.filter(process=process).values_list("at", flat=True).first()


def is_recent(seen_at: datetime | None) -> bool:
    return seen_at is not None and timezone.now() - seen_at <= SILENCE


def ask_worker() -> bool:
    """Without beat a worker has nothing to do, and can't be told from one that has stopped.

    False if the broker can't be reached.
    """
    return queue("daily.answer", expires=SILENCE.total_seconds())
