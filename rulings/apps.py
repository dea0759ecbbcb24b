from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RulingsConfig(AppConfig):
    name = "rulings"
    verbose_name = _("Rulings")

    def ready(self) -> None:
        from accounts import hooks as account_hooks
        from games import hooks as game_hooks
        from rulings import ownership, table

        game_hooks.table_additions.append(table.addition)
        account_hooks.exports["rulings"] = ownership.export
