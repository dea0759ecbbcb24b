from contextlib import suppress

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.cache import patch_vary_headers

from accounts import presence
from accounts.languages import language_of
from accounts.visitors import GUEST_COOKIE, GUEST_LIFETIME
from core.requests import View, is_htmx, is_unattended


def remember_guests(get_response: View) -> View:
    """Keep the guest cookie alive for a year after each visit."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        visitor = vars(request).get("visitor")
        # The page behind an htmx request has renewed the cookie already.
        renewed = request.COOKIES.get(GUEST_COOKIE) if is_htmx(request) else None
        if visitor and visitor.guest_token != renewed:
            response.set_cookie(
                GUEST_COOKIE,
                visitor.guest_token,
                max_age=GUEST_LIFETIME,
                httponly=True,
                samesite="Lax",
                secure=settings.SESSION_COOKIE_SECURE,
            )
        return response

    return middleware


def note_who_is_online(get_response: View) -> View:
    """A move need not tell: its page polls."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "GET" and not is_unattended(request):
            with suppress(DatabaseError):  # The view meets the outage too, and explains it.
                if request.user.is_authenticated:
                    presence.note(request.user.pk)
        return get_response(request)

    return middleware


class LanguageMiddleware(LocaleMiddleware):
    """Django's own, which knows neither a member's language nor Norwegian's other codes."""

    def process_request(self, request: HttpRequest) -> None:
        try:
            language = language_of(request, request.user)
        except DatabaseError:  # The view meets the outage too, and explains it.
            language = language_of(request, AnonymousUser())
        translation.activate(language)
        request.LANGUAGE_CODE = language

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Django's would also look for a language in the path, where we never have one.
        patch_vary_headers(response, ["Accept-Language"])
        response.headers.setdefault("Content-Language", translation.get_language())
        return response
