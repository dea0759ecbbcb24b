from django.apps import AppConfig

from coach import solver_tables


class CoachConfig(AppConfig):
    name = "coach"

    def ready(self) -> None:
        solver_tables.connect()
