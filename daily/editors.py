"""The ready group for those who run the Daily."""

from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed_apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db.migrations.state import StateApps
from django.db.models import Q

GROUP_NAME = "Daily editors"


def create_group(
    *, app_config: AppConfig, using: str, apps: StateApps | None = None, **signal: Any
) -> None:
    """After `migrate`. The group holds this app's permissions, and may read the rulings."""
    labels = {"auth", "rulings", app_config.label}
    if apps and not labels <= {app.label for app in apps.get_app_configs()}:
        return  # Only part of the database has been migrated.
    # Django's own receiver may not have run yet.
    for config in (app_config, installed_apps.get_app_config("rulings")):
        create_permissions(config, verbosity=0, using=using)
    group, _ = Group.objects.using(using).get_or_create(name=GROUP_NAME)
    own = Q(content_type__app_label=app_config.label)
    reading = Q(content_type__app_label="rulings", codename="view_ruling")
    group.permissions.add(*Permission.objects.using(using).filter(own | reading))
