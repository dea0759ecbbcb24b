from celery import current_app, shared_task
from celery.schedules import crontab

from leaderboards.services import counting, standings


@shared_task(name="leaderboards.count")
def count(game_id: str) -> None:
    counting.count(game_id)


@shared_task(name="leaderboards.sweep")
def sweep() -> None:
    counting.queue_all_pending()


@shared_task(name="leaderboards.drop_past_boards")
def drop_past_boards() -> None:
    standings.drop_past_boards()


current_app.add_periodic_task(counting.SWEEP_SECONDS, sweep.s(), expires=30)
current_app.add_periodic_task(crontab(hour=3, minute=30), drop_past_boards.s(), expires=3600)
