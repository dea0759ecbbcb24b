"""Saying no, in the form that the caller reads."""

from functools import wraps
from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from core.refusals import Refusal
from core.requests import View


def error_response(request: HttpRequest, status: HTTPStatus, reason: str) -> HttpResponse:
    """Says what is wrong, in the form that the caller reads: JSON, one line or a page."""
    if request.path.startswith("/api/"):
        return JsonResponse({"error": reason}, status=status)
    if request.headers.get("HX-Request"):
        return HttpResponse(reason, status=status, content_type="text/plain; charset=utf-8")
    # Rendered without the request, so that it needs neither the database nor a session.
    context = {"status": status.value, "reason": reason}
    # What is closed to a stranger may be their own, if they have been signed out.
    if status == HTTPStatus.FORBIDDEN and request.method == "GET" and request.user.is_anonymous:
        context["sign_in"] = reverse("account_login", query={"next": request.path})
    return HttpResponse(render_to_string("error.html", context), status=status)


def page_with_refusal(
    request: HttpRequest, template: str, context: dict[str, Any], refusal: Refusal | None
) -> HttpResponse:
    """A form's own page, with the status and as `problem` the words of any refusal."""
    context = context | {"problem": str(refusal or "")}
    return render(request, template, context, status=refusal.status if refusal else None)


class RefusalMiddleware(MiddlewareMixin):
    """Lets any view answer by raising a `Refusal`."""

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        """Django's admin would have PostgreSQL look for a NUL. Our own views say what is wrong."""
        if "\0" in request.path and request.path.startswith("/admin/"):
            raise Http404

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal):
            return error_response(request, exception.status, str(exception))
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Django refuses a wrong method with an empty page."""
        if response.status_code != HTTPStatus.METHOD_NOT_ALLOWED or response.content:
            return response
        reason = _("This address can’t be opened that way. Go back and use the page’s own buttons.")
        in_words = error_response(request, HTTPStatus.METHOD_NOT_ALLOWED, reason)
        in_words["Allow"] = response["Allow"]
        return in_words


def api_view(view: View) -> View:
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
