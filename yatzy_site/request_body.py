"""Reads a request's body before Django does, so that a slow sender holds no thread."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.utils import translation
from django.utils.translation import gettext as _

from games.views.errors import error_response
from rewards import limits, uploads

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Any, Any], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Allowance:
    size: int
    seconds: float


class BodyTooLarge(Exception):
    pass


def with_whole_body(application: Application) -> Application:
    async def buffered(scope: Message, receive: Receive, send: Send) -> None:
        allowance = await _allowance(scope)
        # Only a clip is large enough to go to disk.
        with SpooledTemporaryFile(settings.DATA_UPLOAD_MAX_MEMORY_SIZE) as body:
            try:
                _check_announced_size(scope, allowance.size)
                async with asyncio.timeout(allowance.seconds):
                    is_whole = await _read(receive, body, allowance.size)
            except BodyTooLarge:
                return await _answer(send, _too_large(scope, allowance.size))
            except TimeoutError:
                return await _answer(send, _too_slow(scope))
            if not is_whole:
                return None

            # A chunked request has no length, and WSGI would read it as empty.
            headers = [header for header in scope["headers"] if header[0] != b"content-length"]
            headers.append((b"content-length", b"%d" % body.tell()))
            return await application(scope | {"headers": headers}, _replay(body), send)

    return buffered


async def _allowance(scope: Message) -> Allowance:
    usual = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if await _is_clip_from_admin(scope):
        return Allowance(limits.MAX_CLIP_BYTES + usual, limits.UPLOAD_SECONDS)
    return Allowance(usual, settings.REQUEST_SECONDS)


async def _is_clip_from_admin(scope: Message) -> bool:
    """Decided from the headers, before any of the body is kept."""
    if scope["method"] != "POST" or not _header(scope, b"content-type").startswith("multipart/"):
        return False
    permission = uploads.upload_permission(scope["path"])
    session_key = parse_cookie(_header(scope, b"cookie")).get(settings.SESSION_COOKIE_NAME)
    if not permission or not session_key:
        return False
    is_allowed: bool = await database_sync_to_async(uploads.may_upload)(session_key, permission)
    return is_allowed


def _header(scope: Message, wanted: bytes) -> str:
    return "; ".join(value.decode("latin-1") for name, value in scope["headers"] if name == wanted)


def _check_announced_size(scope: Message, most: int) -> None:
    # The server has already refused a length that is no number.
    if float(_header(scope, b"content-length") or 0) > most:
        raise BodyTooLarge


async def _read(receive: Receive, body: IO[bytes], most: int) -> bool:
    """False if the sender went away."""
    while (message := await receive())["type"] == "http.request":
        chunk = message.get("body", b"")
        if body.tell() + len(chunk) > most:
            raise BodyTooLarge
        body.write(chunk)
        if not message.get("more_body"):
            return True
    return False


def _replay(body: IO[bytes]) -> Receive:
    size = body.tell()
    body.seek(0)

    async def receive() -> Message:
        chunk = body.read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        return {"type": "http.request", "body": chunk, "more_body": body.tell() < size}

    return receive


def _too_large(scope: Message, most: int) -> HttpResponse:
    """The connection stays open, or a browser that is still sending would never show this."""
    request = _as_request(scope)
    with translation.override(translation.get_language_from_request(request)):
        reason = _("A request may hold at most %(limit)d KB.") % {"limit": most // 1024}
        return error_response(request, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)


def _too_slow(scope: Message) -> HttpResponse:
    request = _as_request(scope)
    with translation.override(translation.get_language_from_request(request)):
        reason = _("The request took too long to arrive. Please try again.")
        response = error_response(request, HTTPStatus.REQUEST_TIMEOUT, reason)
    response["Connection"] = "close"
    return response


def _as_request(scope: Message) -> HttpRequest:
    """With just enough to choose the form and the language of an error."""
    request = HttpRequest()
    request.path, request.COOKIES = scope["path"], parse_cookie(_header(scope, b"cookie"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = _header(scope, b"accept-language")
    request.META["HTTP_HX_REQUEST"] = _header(scope, b"hx-request")
    return request


async def _answer(send: Send, response: HttpResponse) -> None:
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
