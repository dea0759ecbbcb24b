"""What players and the log are told while the database or Redis is away, or the disk is full."""

import logging
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from core.availability import REDIS
from core.errors import error_response
from yatzy_site import disk
from yatzy_site.logs import one_line

logger = logging.getLogger(__name__)

_TRY_AGAIN_LATER = 1013
OUTAGES: tuple[type[Exception], ...] = (OperationalError, InterfaceError)
with suppress(ImportError):  # A site without Redis need not have its client.
    from redis import RedisError

    OUTAGES += (RedisError,)


class OutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return outage_response(request, exception)


def outage_response(request: HttpRequest, exception: Exception) -> HttpResponse | None:
    """None for an exception that is no outage."""
    if disk.is_full(exception):
        reason = _("The site has no room to save that. Your game is safe: try again later.")
    elif isinstance(exception, OUTAGES):
        reason = _("The site is busy or restarting. Your game is safe: try again in a moment.")
    else:
        return None
    logger.warning("%s %s met an outage: %s", request.method, request.path, one_line(exception))
    response = error_response(request, HTTPStatus.SERVICE_UNAVAILABLE, reason)
    response["Retry-After"] = "2"
    # Keeps Django from logging it a second time, as an error.
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response


def closing_on_outage(application: Any) -> Any:
    """A socket that meets an outage closes with a code that makes the page poll and try again."""

    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        if REDIS.is_away:  # It would hear nothing, and its page would poll less often.
            await send({"type": "websocket.close", "code": _TRY_AGAIN_LATER})
            return
        try:
            await application(scope, receive, send)
        except OUTAGES as error:
            logger.warning("%s met an outage: %s", scope["path"], one_line(error))
            with suppress(RuntimeError, OSError):  # It may have closed already.
                await send({"type": "websocket.close", "code": _TRY_AGAIN_LATER})

    return guarded
