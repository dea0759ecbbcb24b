"""What all of the JSON API has in common."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from games.views.errors import error_response


def api_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The API only reads, and says so in JSON."""

    @csrf_exempt
    @wraps(view)
    def read_only(request: HttpRequest, **route: Any) -> HttpResponse:
        if request.method in ("GET", "HEAD"):
            return view(request, **route)
        reason = _("The API is read-only: use GET.")
        response = error_response(request, HTTPStatus.METHOD_NOT_ALLOWED, reason)
        response["Allow"] = "GET, HEAD"
        return response

    return read_only
