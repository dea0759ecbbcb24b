from celery import current_app, shared_task
from celery.schedules import crontab

from daily import preparing, services


@shared_task(name="daily.turn_the_day")
def turn_the_day() -> None:
    services.turn_the_day()
    preparing.prepare()


# At the top of every minute: that includes midnight and the close in any time zone, on any night.
current_app.add_periodic_task(crontab(), turn_the_day.s(), expires=60)
