from inspect import getclosurevars
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote, urlsplit

from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import is_valid_path
from django.views.decorators.http import require_POST

from accounts import services
from accounts.languages import is_offered

_MAX_ADDRESS_LENGTH = 2000


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if not is_offered(language):
        raise BadRequest("No such language")
    if request.user.is_authenticated:
        services.set_language(request.user, language)
    came_from = get_next_redirect_url(request) or "/"
    response = redirect(_page_at(came_from[:_MAX_ADDRESS_LENGTH]))
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response


def _page_at(address: str) -> str:
    """A refused form is shown at the address that it was sent to, which may lie under its page."""
    path = unquote(urlsplit(address).path)
    match = is_valid_path(path)
    if not match or _answers_get(match.func):
        return address
    above = (f"{str(parent).rstrip('/')}/" for parent in PurePosixPath(path).parents)
    return next(page for page in above if (up := is_valid_path(page)) and _answers_get(up.func))


def _answers_get(view: Any) -> bool:
    """Django's `require_POST` leaves no mark on a view but the list that its wrapper holds."""
    allowed = getclosurevars(view).nonlocals.get("request_method_list", ["GET"])
    inner = getattr(view, "__wrapped__", None)
    return "GET" in allowed and (inner is None or _answers_get(inner))
