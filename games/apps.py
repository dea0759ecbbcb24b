from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from accounts import hooks
        from games import belongings
        from games.services import ownership

        hooks.player_locking.connect(ownership.lock_tables)
        hooks.guest_signed_up.connect(ownership.name_seats)
        hooks.player_renamed.connect(ownership.name_seats)
        hooks.player_leaving.connect(ownership.leave_tables)
        hooks.guest_merging.connect(ownership.hand_over)
        hooks.player_deleting.connect(ownership.forget)
        hooks.worth_keeping.append(belongings.has_games_to_keep)
        hooks.belongings.append(belongings.describe_games)
        hooks.merge_warnings.append(belongings.warn_of_shared_tables)
