import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yatzy_site.settings")

app = Celery("yatzy")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Celery's current app is per thread, and requests are served by a pool of threads.
app.set_default()
