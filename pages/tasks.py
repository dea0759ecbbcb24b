from celery import current_app, shared_task
from celery.schedules import crontab
from django.core.management import call_command

from pages.personal_data.purge import purge_idle_guests


@shared_task(name="accounts.purge")
def purge() -> None:
    purge_idle_guests()
    call_command("clearsessions")


# By the clock and not by interval, or a site that restarts often would never get to it.
current_app.add_periodic_task(crontab(minute="17"), purge.s(), expires=3000)
