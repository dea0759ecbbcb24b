"""Queueing a Celery task without depending on the broker."""

import logging
from typing import Any

from celery import signature
from kombu.exceptions import OperationalError

from core.availability import REDIS

logger = logging.getLogger(__name__)


def queue(task: str, *arguments: object, **options: Any) -> bool:
    """False if the broker is away, so the task needs a periodic one that finds what it missed."""
    if REDIS.is_away:
        return False
    try:
        signature(task, args=arguments).apply_async(**options)
    except OperationalError as error:
        logger.warning("%s waits, as the broker is away: %s %s", task, error, list(arguments))
        REDIS.lost(error)
        return False
    except Exception:  # What asked for the task is stored by now, and must not seem to have failed.
        logger.exception("%s could not be queued", task)
        return False
    return True
