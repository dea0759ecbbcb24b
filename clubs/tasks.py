from celery import current_app, shared_task
from celery.schedules import crontab

from clubs.services.events import repeat_what_is_due


@shared_task(name="clubs.repeat_events")
def repeat_events() -> None:
    repeat_what_is_due()


current_app.add_periodic_task(crontab(), repeat_events.s(), expires=60)
