"""A clip's file goes when the clip is deleted, or gets another."""

from functools import partial
from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction

from rewards.models import Clip


def discard_file(instance: Clip, **signal: Any) -> None:
    transaction.on_commit(partial(default_storage.delete, instance.file.name))


def discard_replaced_file(
    instance: Clip, update_fields: frozenset[str] | None, **signal: Any
) -> None:
    if update_fields is not None and "file" not in update_fields:
        return
    if before := Clip.objects.filter(pk=instance.pk).exclude(file=instance.file.name).first():
        discard_file(before)
