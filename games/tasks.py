from celery import current_app, shared_task

from games.services import due, reminders, schedule


@shared_task(name="games.act_when_due")
def act_when_due(game_id: str, version: int) -> None:
    due.act_when_due(game_id, version)


@shared_task(name="games.sweep")
def sweep() -> None:
    schedule.queue_all_due()


@shared_task(name="games.send_reminders")
def send_reminders() -> None:
    reminders.send_due_reminders()


current_app.add_periodic_task(schedule.SWEEP_INTERVAL.total_seconds(), sweep.s(), expires=30)
current_app.add_periodic_task(60, send_reminders.s(), expires=60)
