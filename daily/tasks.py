from typing import Any

from celery import current_app, shared_task
from celery.schedules import crontab
from celery.signals import after_task_publish

from daily.services import assessment, pulse, turning


@shared_task(name="daily.turn_the_day")
def turn_the_day() -> None:
    turning.turn_the_day()


@shared_task(name="daily.assess")
def assess(game_id: str) -> None:
    for attempt in assessment.unassessed().filter(game=game_id):
        assessment.assess(attempt)


@shared_task(name="daily.assess_overlooked")
def assess_overlooked() -> None:
    assessment.assess_overlooked()


@shared_task(name="daily.pulse")
def take_pulse() -> None:
    """Only beat sends this, so the sending shows that beat is alive."""
    pulse.note_worker()


@shared_task(name="daily.answer")
def answer() -> None:
    pulse.note_worker()


@after_task_publish.connect(sender="daily.pulse")
def note_beat(**signal: Any) -> None:
    pulse.note_beat()


# At the top of every minute: that includes midnight and the close in any time zone, on any night.
current_app.add_periodic_task(crontab(), turn_the_day.s(), expires=60)
current_app.add_periodic_task(300, assess_overlooked.s(), expires=300)
current_app.add_periodic_task(pulse.INTERVAL.total_seconds(), take_pulse.s(), expires=60)
