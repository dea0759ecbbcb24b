from django.apps import AppConfig
from django.db.models.signals import post_delete, pre_save
from django.utils.translation import gettext_lazy as _


class RewardsConfig(AppConfig):
    name = "rewards"
    verbose_name = _("Extra roll")

    def ready(self) -> None:
        from games import hooks
        from rewards import offer, stored_files
        from rewards.models import Clip

        hooks.table_additions.append(offer.add_to_table)
        hooks.table_page_parts.append("rewards/start_form.html")
        pre_save.connect(stored_files.discard_replaced_file, sender=Clip)
        post_delete.connect(stored_files.discard_file, sender=Clip)
