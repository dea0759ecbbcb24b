from django.apps import AppConfig

from coach import tables


class CoachConfig(AppConfig):
    name = "coach"

    def ready(self) -> None:
        tables.connect()
