from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class DailyConfig(AppConfig):
    name = "daily"
    verbose_name = _("The Daily")

    def ready(self) -> None:
        from accounts import hooks as account_hooks
        from daily import access, converters, editors, export
        from daily.presenters import ending
        from daily.services import attempts, ownership
        from games import hooks

        converters.register()
        post_migrate.connect(editors.create_group, sender=self)

        hooks.site_starting.connect(_prepare)
        hooks.game_ended.connect(attempts.note_ending)
        hooks.viewing_rules.append(access.reason_to_hide)
        hooks.table_additions.append(ending.addition)

        account_hooks.guest_signed_up.connect(ownership.claim_attempts)
        account_hooks.guest_merging.connect(ownership.hand_over_attempts)
        account_hooks.merge_warnings.append(ownership.warn_before_handing_over)
        account_hooks.player_deleting.connect(ownership.withdraw_attempts)
        account_hooks.exports["daily"] = export.attempts_of


def _prepare(**signal: Any) -> None:
    """Before the first visitor, so that browsing has no row to make."""
    from daily.services import turning

    turning.turn_the_day()
