"""What happens to a clip before Django has the request: it is served, or its upload let in."""

from collections.abc import Awaitable, Callable
from importlib import import_module
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest
from django.urls import Resolver404, resolve
from servestatic import ServeStaticASGI

CLIPS_FOLDER = "clips"
CLIPS_URL = "/clips/"
MAX_CLIP_MEGABYTES = 20
MAX_CLIP_BYTES = MAX_CLIP_MEGABYTES * 1024 * 1024
UPLOAD_SECONDS = 300

Application = Callable[[Any, Any, Any], Awaitable[None]]


def with_clips(application: Application) -> Application:
    """Serves clips in ranges, uncompressed, and with no thread for a slow phone."""
    clips = ServeStaticASGI(
        application,
        root=Path(settings.MEDIA_ROOT) / CLIPS_FOLDER,
        prefix=CLIPS_URL,
        # Any process may have stored a clip since this one started.
        autorefresh=True,
        allow_all_origins=False,
        add_headers_function=_add_headers,
        # Each upload gets a new random name.
        immutable_file_test=lambda path, url: True,
    )

    async def route(scope: dict[str, Any], receive: Any, send: Any) -> None:
        await (clips if scope["path"].startswith(CLIPS_URL) else application)(scope, receive, send)

    return route


def _add_headers(headers: Headers, path: str, url: str) -> None:
    headers["Accept-Ranges"] = "bytes"
    headers["X-Content-Type-Options"] = "nosniff"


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
