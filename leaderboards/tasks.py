from celery import current_app, shared_task
from celery.schedules import crontab

from leaderboards.services import standings


@shared_task(name="leaderboards.drop_past_boards")
def drop_past_boards() -> None:
    standings.drop_past_boards()


current_app.add_periodic_task(crontab(hour=3, minute=30), drop_past_boards.s(), expires=3600)
