"""Serves clips beside Django: in ranges, uncompressed, and with no thread for a slow phone."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from servestatic import ServeStaticASGI

CLIPS_FOLDER = "clips"
CLIPS_URL = "/clips/"

Application = Callable[[Any, Any, Any], Awaitable[None]]


def with_clips(application: Application) -> Application:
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
