"""What views ask of a request."""

from django.conf import settings
from django.http import HttpRequest


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def site_url(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"


def client_address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def is_unattended(request: HttpRequest) -> bool:
    """Made by a hidden tab, a page that reloads itself, or a browser that loads ahead."""
    return "unattended" in request.GET or "Sec-Purpose" in request.headers
