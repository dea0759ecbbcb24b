from threading import Lock

from celery import current_app, shared_task

from games.background import queue_for_game
from reviews import services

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


current_app.add_periodic_task(300, catch_up.s(), expires=300)
