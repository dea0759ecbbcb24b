from celery import current_app, shared_task

from reviews import services


@shared_task(name="reviews.work_out")
def work_out(game_id: str) -> None:
    services.work_out(game_id)


@shared_task(name="reviews.catch_up")
def catch_up() -> None:
    services.catch_up()


current_app.add_periodic_task(300, catch_up.s(), expires=300)
