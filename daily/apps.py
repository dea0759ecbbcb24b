from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed_apps
from django.contrib.auth.management import create_permissions
from django.db.migrations.state import StateApps
from django.db.models import Q
from django.db.models.signals import post_migrate
from django.urls import register_converter
from django.utils.translation import gettext_lazy as _

from daily import days


class DailyConfig(AppConfig):
    name = "daily"
    verbose_name = _("The Daily")

    def ready(self) -> None:
        register_converter(days.DayConverter, "day")
        register_converter(days.MonthConverter, "month")
        post_migrate.connect(_create_editors_group, sender=self)


def _create_editors_group(
    *, app_config: AppConfig, using: str, apps: StateApps | None = None, **signal: Any
) -> None:
    """The group holds this app's permissions, and may read the rulings."""
    from django.contrib.auth.models import Group, Permission

    labels = {"auth", "rulings", app_config.label}
    if apps and not labels <= {app.label for app in apps.get_app_configs()}:
        return  # Only part of the database has been migrated.
    # Django's own receiver may not have run yet.
    for config in (app_config, installed_apps.get_app_config("rulings")):
        create_permissions(config, verbosity=0, using=using)
    group, _ = Group.objects.using(using).get_or_create(name="Daily editors")
    own = Q(content_type__app_label=app_config.label)
    reading = Q(content_type__app_label="rulings", codename="view_ruling")
    group.permissions.add(*Permission.objects.using(using).filter(own | reading))
