from celery import current_app, shared_task
from celery.schedules import crontab

from leaderboards.services import standings, titles


@shared_task(name="leaderboards.drop_past_boards")
def drop_past_boards() -> None:
    standings.drop_past_boards()


@shared_task(name="leaderboards.crown_champions")
def crown_champions() -> None:
    titles.order_what_is_due()


current_app.add_periodic_task(crontab(), crown_champions.s(), expires=60)
current_app.add_periodic_task(crontab(hour=3, minute=30), drop_past_boards.s(), expires=3600)
