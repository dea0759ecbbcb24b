"""Who may open a socket, and what its handshake says about them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from io import BytesIO
from typing import Any, Self
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.utils.translation import gettext as _

from accounts.languages import language_of
from core.refusals import NotAllowed, Refusal
from core.requests import client_address, site_url
from games import limits


@dataclass(frozen=True, slots=True)
class Handshake:
    language: str
    site_url: str
    wants_live_status: bool
    """Our own pages ask for presence and reactions. Other programs get only tables."""

    @classmethod
    def admit(cls, scope: Mapping[str, Any]) -> Self:
        """Raises a `Refusal` for another site's page, or for too many connections."""
        scheme = "https" if scope.get("scheme") == "wss" else "http"
        # A handshake has no body, and Django raises on some content types.
        headers = [header for header in scope["headers"] if header[0] != b"content-type"]
        as_http = {**scope, "method": "GET", "scheme": scheme, "headers": headers}
        request = ASGIRequest(as_http, BytesIO())
        if not _comes_from_this_site(request):
            raise NotAllowed(_("Only this site’s own pages may connect."))
        limits.CONNECTING.spend(client_address(request))
        wants_live_status = scope["query_string"] == b"live"
        return cls(language_of(request, scope["user"]), site_url(request), wants_live_status)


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
