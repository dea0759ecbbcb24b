from celery import current_app, shared_task
from celery.schedules import crontab

from notices.services import notifying


@shared_task(name=notifying.TASK)
def push(
    player_ids: list[int], kind: str, key: str, put_off: notifying.PutOff | None = None
) -> None:
    notifying.notify(player_ids, kind, key, put_off)


@shared_task(name="notices.purge")
def purge() -> None:
    notifying.forget_old_things()


current_app.add_periodic_task(crontab(minute="43"), purge.s(), expires=3000)
