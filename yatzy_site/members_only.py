"""With `YATZY_MEMBERS_ONLY`, a stranger gets nothing but the ways to sign in.

A route is closed unless its view is marked `login_not_required`, so a new one needs nothing.
"""

from http import HTTPStatus
from typing import Any

from channels.auth import AuthMiddlewareStack
from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from core.errors import error_response
from core.refusals import NotAllowed
from core.sockets import deny
from rewards.serving import CLIPS_URL
from yatzy_site.outages import OUTAGES, outage_response


class MembersOnlyMiddleware(LoginRequiredMiddleware):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponseBase | None:
        if not settings.MEMBERS_ONLY:
            return None
        try:
            return super().process_view(request, *view)
        except OUTAGES as error:  # Django shows `process_exception` only what a view raises.
            return outage_response(request, error)

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        is_page = request.method in ("GET", "HEAD") and not request.headers.get("HX-Request")
        if is_page and not request.path.startswith("/api/"):
            return super().handle_no_permission(request, view_func)
        return error_response(request, HTTPStatus.FORBIDDEN, _reason())


def guarding_sockets(application: Any) -> Any:
    """Goes inside Channels' own middleware, which finds the user."""

    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        if scope["user"].is_authenticated:
            await application(scope, receive, send)
        else:
            await deny(scope, send, NotAllowed(_reason()))

    return guarded if settings.MEMBERS_ONLY else application


def guarding_clips(with_clips: Any, without_clips: Any) -> Any:
    """Clips are served before Django has the request."""

    async def by_user(scope: Any, receive: Any, send: Any) -> None:
        application = with_clips if scope["user"].is_authenticated else without_clips
        await application(scope, receive, send)

    for_clips: Any = AuthMiddlewareStack(by_user)

    async def route(scope: Any, receive: Any, send: Any) -> None:
        application = for_clips if scope["path"].startswith(CLIPS_URL) else without_clips
        await application(scope, receive, send)

    return route if settings.MEMBERS_ONLY else with_clips


def _reason() -> str:
    return _("This site is for its members. Sign in, or ask one of its staff for an invitation.")
