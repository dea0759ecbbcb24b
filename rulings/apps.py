from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RulingsConfig(AppConfig):
    name = "rulings"
    verbose_name = _("Rulings")

    def ready(self) -> None:
        from accounts import hooks as account_hooks
        from games import hooks as game_hooks
        from rulings import presenters, selectors

        game_hooks.table_additions.append(presenters.void_at_table)
        account_hooks.exports["rulings"] = selectors.export
