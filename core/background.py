"""Queueing a Celery task without depending on the broker."""

import logging
from typing import Any

from celery import signature
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)


def queue_for_game(task: str, game_id: str, *more: object, **options: Any) -> None:
    """Never fails, so the task needs a periodic one that finds what it missed."""
    try:
        signature(task, args=(game_id, *more)).apply_async(**options)
    except OperationalError as error:
        logger.warning("Game %s: %s waits, as the broker is away: %s", game_id, task, error)
