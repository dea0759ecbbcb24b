from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts.visitors import GUEST_COOKIE, GUEST_LIFETIME

View = Callable[[HttpRequest], HttpResponse]


def remember_guests(get_response: View) -> View:
    """Keep the guest cookie alive for a year after each visit."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if visitor := vars(request).get("visitor"):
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
