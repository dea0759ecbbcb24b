from django.apps import AppConfig

from coach import solver_tables


class CoachConfig(AppConfig):
    name = "coach"

    def ready(self) -> None:
        from coach.table import addition_to
        from games import hooks

        solver_tables.connect()
        hooks.table_additions.append(addition_to)
        hooks.table_page_heads.append("coach/table/head.html")
        hooks.table_page_parts.append("coach/table/forms.html")
