"""Reads a request's body before Django does, so that a slow sender holds no thread."""

import asyncio
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Any, Any], Awaitable[None]]

BODY_SECONDS = 20


class BodyTooLarge(Exception):
    pass


def with_whole_body(application: Application) -> Application:
    async def buffered(scope: Message, receive: Receive, send: Send) -> None:
        try:
            async with asyncio.timeout(BODY_SECONDS):
                body = await _read(receive)
        except BodyTooLarge:
            limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
            reason = _("A request may hold at most %(limit)d KB.") % {"limit": limit}
            return await _refuse(send, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)
        except TimeoutError:
            reason = _("The request took too long to arrive. Please try again.")
            return await _refuse(send, HTTPStatus.REQUEST_TIMEOUT, reason)
        if body is None:
            return None

        async def receive_whole() -> Message:
            return {"type": "http.request", "body": body}

        # A chunked request has no length, and WSGI would read it as empty.
        headers = [header for header in scope["headers"] if header[0] != b"content-length"]
        headers.append((b"content-length", b"%d" % len(body)))
        return await application(scope | {"headers": headers}, receive_whole, send)

    return buffered


async def _read(receive: Receive) -> bytes | None:
    """None if the sender went away."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise BodyTooLarge
        if not message.get("more_body"):
            return bytes(body)
    return None


async def _refuse(send: Send, status: HTTPStatus, reason: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": status.value, "headers": headers})
    await send({"type": "http.response.body", "body": reason.encode()})
