from celery import current_app, shared_task

from puzzles.services import making


@shared_task(name="puzzles.order_first_batches")
def order_first_batches() -> None:
    making.order_first_batches()


current_app.add_periodic_task(5, order_first_batches.s(), expires=60)
