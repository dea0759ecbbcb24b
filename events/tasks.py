from celery import current_app, shared_task
from celery.schedules import crontab

from events.services import clock


@shared_task(name="events.catch_up")
def catch_up() -> None:
    clock.catch_up()


# At the top of every minute, which is when the times that people enter fall.
current_app.add_periodic_task(crontab(), catch_up.s(), expires=60)
