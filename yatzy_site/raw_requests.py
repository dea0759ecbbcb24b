"""A request as the server hands it over, and refusing one before Django has it."""

from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.utils import translation

from accounts.languages import language_of
from core.errors import error_response

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Any, Any], Awaitable[None]]


def header(scope: Message, wanted: bytes) -> str:
    return "; ".join(value.decode("latin-1") for name, value in scope["headers"] if name == wanted)


async def refuse(
    scope: Message, send: Send, status: HTTPStatus, reason: str, **values: object
) -> None:
    """`reason` is translated here, since no middleware has chosen a language."""
    request = HttpRequest()
    request.path, request.COOKIES = scope["path"], parse_cookie(header(scope, b"cookie"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = header(scope, b"accept-language")
    request.META["HTTP_HX_REQUEST"] = header(scope, b"hx-request")
    with translation.override(language_of(request, AnonymousUser())):
        response = error_response(request, status, translation.gettext(reason) % values)
    # Otherwise it stays open, or a browser that is still sending would never show the answer.
    if status == HTTPStatus.REQUEST_TIMEOUT:
        response["Connection"] = "close"
    if status == HTTPStatus.SERVICE_UNAVAILABLE:
        response["Retry-After"] = "2"
    await respond(send, response)


async def respond(send: Send, response: HttpResponse) -> None:
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
