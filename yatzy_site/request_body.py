"""Reads a request's body before Django does, so that a slow sender holds no thread."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO

from channels.db import database_sync_to_async
from django.conf import settings
from django.http import parse_cookie
from django.urls import reverse
from django.utils.translation import gettext_noop

from rewards import serving
from yatzy_site.raw_requests import Application, Message, Receive, Send, header, refuse

# Django would decode with any of Python's codecs, and some give no text or half a character.
# A parameter with a star names a codec too.
_ODD_CHARSET = re.compile(
    r'charset(?!="?(utf-?8|us-ascii|iso-8859-1)"?\s*(;|$))|;[^;=]*\*', re.IGNORECASE
)
_UNREADABLE = gettext_noop("The site couldn’t make sense of that request. Nothing was changed.")
_TOO_LARGE = gettext_noop("A request may hold at most %(limit)d KB.")
_TOO_SLOW = gettext_noop("The request took too long to arrive. Please try again.")


@dataclass(frozen=True, slots=True)
class Allowance:
    size: int
    seconds: float


class BodyTooLarge(Exception):
    pass


def with_whole_body(
    application: Callable[[Message, IO[bytes], Receive, Send], Awaitable[None]],
) -> Application:
    async def buffered(scope: Message, receive: Receive, send: Send) -> None:
        if _ODD_CHARSET.search(header(scope, b"content-type")):
            return await refuse(scope, send, HTTPStatus.BAD_REQUEST, _UNREADABLE)
        allowance = await _allowance(scope)
        # Only a clip or a logo is large enough to go to disk.
        with SpooledTemporaryFile(settings.DATA_UPLOAD_MAX_MEMORY_SIZE) as body:
            try:
                _check_announced_size(scope, allowance.size)
                async with asyncio.timeout(allowance.seconds):
                    is_whole = await _read(receive, body, allowance.size)
            except BodyTooLarge:
                status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
                return await refuse(scope, send, status, _TOO_LARGE, limit=allowance.size // 1024)
            except TimeoutError:
                return await refuse(scope, send, HTTPStatus.REQUEST_TIMEOUT, _TOO_SLOW)
            if not is_whole:
                return None

            # A chunked request has no length, and WSGI would read it as empty.
            headers = [pair for pair in scope["headers"] if pair[0] != b"content-length"]
            headers.append((b"content-length", b"%d" % body.tell()))
            return await application(scope | {"headers": headers}, body, receive, send)

    return buffered


async def _allowance(scope: Message) -> Allowance:
    usual = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if await _is_file_from_admin(scope):
        return Allowance(serving.MAX_CLIP_BYTES + usual, serving.UPLOAD_SECONDS)
    return Allowance(usual, settings.REQUEST_SECONDS)


async def _is_file_from_admin(scope: Message) -> bool:
    """Decided from the headers, before any of the body is kept."""
    if scope["method"] != "POST" or not header(scope, b"content-type").startswith("multipart/"):
        return False
    # A logo gets a clip's room, so that its form can say that it is too large and keep the rest.
    is_logo = scope["path"] == reverse("admin:core_ownsite_changelist")
    permission = "core.change_ownsite" if is_logo else serving.upload_permission(scope["path"])
    session_key = parse_cookie(header(scope, b"cookie")).get(settings.SESSION_COOKIE_NAME)
    if not permission or not session_key:
        return False
    is_allowed: bool = await database_sync_to_async(serving.may_upload)(session_key, permission)
    return is_allowed


def _check_announced_size(scope: Message, most: int) -> None:
    # The server has already refused a length that is no number.
    if float(header(scope, b"content-length") or 0) > most:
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
