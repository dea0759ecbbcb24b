from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class DailyConfig(AppConfig):
    name = "daily"
    verbose_name = _("The Daily")

    def ready(self) -> None:
        from daily import converters, editors

        converters.register()
        post_migrate.connect(editors.create_group, sender=self)
