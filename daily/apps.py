from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.urls import register_converter
from django.utils.translation import gettext_lazy as _


class DailyConfig(AppConfig):
    name = "daily"
    verbose_name = _("The Daily")

    def ready(self) -> None:
        from daily import days, editors

        register_converter(days.DayConverter, "day")
        register_converter(days.MonthConverter, "month")
        post_migrate.connect(editors.create_group, sender=self)
