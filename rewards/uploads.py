"""Who may send a clip's file."""

from importlib import import_module

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest
from django.urls import Resolver404, resolve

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
