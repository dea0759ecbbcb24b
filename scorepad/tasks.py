from celery import current_app, shared_task

from scorepad import services


@shared_task(name="scorepad.purge_old_pads")
def purge_old_pads() -> None:
    services.purge_old_pads()


current_app.add_periodic_task(3600, purge_old_pads.s(), expires=3600)
