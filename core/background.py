"""Queueing a Celery task without depending on the broker."""

import logging
from typing import Any

from celery import signature
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)


def queue(task: str, *arguments: object, **options: Any) -> bool:
    """False if the broker is away, so the task needs a periodic one that finds what it missed."""
    try:
        signature(task, args=arguments).apply_async(**options)
    except OperationalError as error:
        logger.warning("%s waits, as the broker is away: %s %s", task, error, list(arguments))
        return False
    return True
