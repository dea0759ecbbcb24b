"""What views ask of a request, and answers that lead elsewhere."""

from collections.abc import Callable, Mapping
from io import BytesIO
from typing import Any

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django_htmx.http import HttpResponseClientRedirect

View = Callable[..., HttpResponse]


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def site_url(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"


def address_of(scope: Mapping[str, Any]) -> str:
    """As `client_address`, for a connection that Django has not seen yet."""
    return str(scope["client"][0]) if scope.get("client") else ""


def client_address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def is_unattended(request: HttpRequest) -> bool:
    """Made by a hidden tab, a page that reloads itself, or a browser that loads ahead."""
    return "unattended" in request.GET or "Sec-Purpose" in request.headers


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if is_htmx(request) else HttpResponseRedirect(url)


def qr_code(request: HttpRequest, path: str) -> HttpResponse:
    image = BytesIO()
    code = segno.make_qr(site_url(request) + path)
    code.save(image, kind="svg", dark="#10231e", light="#fff", border=3, omitsize=True)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")
