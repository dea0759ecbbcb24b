"""The ready group for those who run the Daily."""

from typing import Any

from django.apps import AppConfig
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db.migrations.state import StateApps

GROUP_NAME = "Daily editors"


def create_group(
    *, app_config: AppConfig, using: str, apps: StateApps | None = None, **signal: Any
) -> None:
    """After `migrate`. The group holds this app's permissions, which are only those it needs."""
    if apps and not {"auth", app_config.label} <= {app.label for app in apps.get_app_configs()}:
        return  # Only part of the database has been migrated.
    # Django's own receiver may not have run yet.
    create_permissions(app_config, verbosity=0, using=using)
    group, _ = Group.objects.using(using).get_or_create(name=GROUP_NAME)
    own = Permission.objects.using(using).filter(content_type__app_label=app_config.label)
    group.permissions.add(*own)
