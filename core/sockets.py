"""What every socket does at its handshake."""

from collections.abc import Callable, Mapping
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.utils.translation import gettext as _

from core.refusals import NotAllowed, Refusal

RECONNECT = 1012
"""The code to close with when a page should open its socket again."""


def handshake_request(scope: Mapping[str, Any]) -> ASGIRequest:
    """Raises a `Refusal` for another site's page."""
    scheme = "https" if scope.get("scheme") == "wss" else "http"
    # A handshake has no body, and Django raises on some content types.
    headers = [header for header in scope["headers"] if header[0] != b"content-type"]
    as_http = {**scope, "method": "GET", "scheme": scheme, "headers": headers}
    request = ASGIRequest(as_http, BytesIO())
    if not _comes_from_this_site(request):
        raise NotAllowed(_("Only this site’s own pages may connect."))
    return request


def _comes_from_this_site(request: ASGIRequest) -> bool:
    """Browsers always name the page's origin. A program that names none has no cookies to abuse."""
    origin = request.headers.get("Origin")
    try:
        host = request.get_host()
        return origin in (None, settings.PUBLIC_URL) or urlsplit(origin).netloc == host
    except (DisallowedHost, ValueError):
        return False


async def deny(scope: Mapping[str, Any], send: Callable[[Any], Any], refusal: Refusal) -> None:
    """Answer the handshake with a status and words, where the server can."""
    if "websocket.http.response" not in scope.get("extensions", {}):
        await send({"type": "websocket.close"})
        return
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    status = refusal.status.value
    await send({"type": "websocket.http.response.start", "status": status, "headers": headers})
    await send({"type": "websocket.http.response.body", "body": str(refusal).encode()})
