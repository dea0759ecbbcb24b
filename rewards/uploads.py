"""Who may send a clip's file, and when a stored one goes."""

from functools import partial
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.core.files.storage import default_storage
from django.db import transaction
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from rewards.models import Clip

_PERMISSION_BY_PAGE = {
    "admin:rewards_clip_add": "rewards.add_clip",
    "admin:rewards_clip_change": "rewards.change_clip",
}


def upload_permission(path: str) -> str | None:
    """What it takes to send a clip to this page. None if the page takes no clip."""
    try:
        return _PERMISSION_BY_PAGE.get(resolve(path).view_name)
    except Resolver404:
        return None


def may_upload(session_key: str, permission: str) -> bool:
    """Asked before Django has the request, so the session's key is all there is to go by."""
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user = get_user(request)
    return user.is_staff and user.has_perm(permission)


def discard_file(instance: Clip, **signal: Any) -> None:
    transaction.on_commit(partial(default_storage.delete, instance.file.name))


def discard_replaced_file(instance: Clip, **signal: Any) -> None:
    if before := Clip.objects.filter(pk=instance.pk).exclude(file=instance.file.name).first():
        discard_file(before)
