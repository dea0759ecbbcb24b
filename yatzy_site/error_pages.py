"""Errors in the site's own look, or as JSON under /api/."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from core.errors import error_response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = _("The site couldn’t make sense of that request. Nothing was changed.")
    return error_response(request, HTTPStatus.BAD_REQUEST, reason)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, HTTPStatus.FORBIDDEN, _("That page isn’t open to you."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = _("There is nothing at this address. If it was a link, check that all of it came.")
    return error_response(request, HTTPStatus.NOT_FOUND, reason)


def server_error(request: HttpRequest) -> HttpResponse:
    reason = _("Something broke on our side. Your games are saved: please try again in a moment.")
    return error_response(request, HTTPStatus.INTERNAL_SERVER_ERROR, reason)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("That page is out of date, or cookies are off. Reload it and try again.")
    return error_response(request, HTTPStatus.FORBIDDEN, advice)
