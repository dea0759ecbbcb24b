"""The Django project: settings, routing and the processes that serve the site."""

from yatzy_site.celery import app as celery_app

__all__ = ["celery_app"]
