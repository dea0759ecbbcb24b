"""Telling the operator of a proxy that the site doesn't believe."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

logger = logging.getLogger(__name__)

View = Callable[[HttpRequest], HttpResponse]


def explain_endless_redirects(get_response: View) -> View:
    """If a proxy's HTTPS looks like plain HTTP, the visitor is sent to HTTPS again and again."""
    if not settings.SECURE_SSL_REDIRECT:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        problem = "" if request.is_secure() else _problem(request)
        if problem and cache.add("endless-redirect", True, 60):
            logger.warning("A visitor may be redirected without end: %s", problem)
        return get_response(request)

    return middleware


def _problem(request: HttpRequest) -> str:
    scheme = request.headers.get("X-Forwarded-Proto")
    if scheme == "https":
        return f"if {request.META['REMOTE_ADDR']} is your proxy, add it to YATZY_TRUSTED_PROXIES."
    if scheme is None and "X-Forwarded-For" in request.headers:
        return "your proxy must send X-Forwarded-Proto."
    return ""
