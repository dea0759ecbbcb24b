from contextlib import suppress
from threading import Lock
from typing import Any

from celery import current_app, shared_task
from kombu.exceptions import OperationalError

from core.background import queue_for_game
from reviews import services
from reviews.models import PENDING, StoredReview

# Two at once end no sooner, and leave less of the interpreter to the moves of players and bots.
_reviewing = Lock()


@shared_task(name="reviews.work_out")
def work_out(game_id: str) -> None:
    if not _reviewing.acquire(blocking=False):
        # Waiting here would take a thread from the bots.
        queue_for_game("reviews.work_out", game_id, countdown=1)
        return
    try:
        services.work_out(game_id)
    finally:
        _reviewing.release()


@shared_task(name="reviews.catch_up")
def catch_up() -> None:
    services.catch_up()


def catch_up_soon(**signal: Any) -> None:
    """Receives `site_starting`: an upgrade may have left reviews to be worked out anew."""
    if StoredReview.objects.filter(format=PENDING).exists():
        with suppress(OperationalError):
            catch_up.delay()


current_app.add_periodic_task(300, catch_up.s(), expires=300)
