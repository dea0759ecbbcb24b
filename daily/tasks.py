from celery import current_app, shared_task
from celery.schedules import crontab

from daily.services import assessment, turning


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


# At the top of every minute: that includes midnight and the close in any time zone, on any night.
current_app.add_periodic_task(crontab(), turn_the_day.s(), expires=60)
current_app.add_periodic_task(300, assess_overlooked.s(), expires=300)
