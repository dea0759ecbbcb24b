from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RewardsConfig(AppConfig):
    name = "rewards"
    verbose_name = _("Extra roll")

    def ready(self) -> None:
        from games import hooks
        from rewards import table

        hooks.table_additions.append(table.add_to_table)
        hooks.table_page_parts.append("rewards/start_form.html")
