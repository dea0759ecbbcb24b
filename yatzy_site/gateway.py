"""Runs Django's WSGI handler in a request's lane. A whole answer takes one trip to a thread.

a2wsgi and asgiref can't drop a queued request whose client has gone. They also keep a thread for
a whole download, so that a slow reader either holds it or has all of the download made in memory.
"""

import asyncio
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from typing import IO, Any

from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections
from django.utils import translation
from django.utils.translation import gettext_noop

from core.requests import address_of
from yatzy_site import metrics, repeats
from yatzy_site.lanes import Busy, ClientGone, Lane, lane_for
from yatzy_site.raw_requests import Message, Receive, Send, refuse

_BUSY = gettext_noop("The site is busy or restarting. Your game is safe: try again in a moment.")
_PIECE_SECONDS = 0.01
_REPEAT_AGAIN_SECONDS = 0.05


@dataclass(slots=True)
class Stream:
    """The rest of an answer. It is made a piece at a time, and holds nothing in between."""

    response: Any
    language: str = field(default_factory=translation.get_language)
    chunks: Iterator[bytes] = field(init=False)

    def __post_init__(self) -> None:
        self.chunks = iter(self.response)

    def next_piece(self) -> bytes:
        """Empty at the end."""
        piece, until = bytearray(), time.monotonic() + _PIECE_SECONDS
        translation.activate(self.language)
        try:
            for chunk in self.chunks:
                piece += chunk
                if piece and time.monotonic() > until:
                    break
        finally:
            close_old_connections()
        return bytes(piece)


@dataclass(slots=True)
class Answer:
    status: int = 0
    headers: list[tuple[bytes, bytes]] = field(default_factory=list)
    body: bytes | Stream = b""

    def start_response(self, status: str, headers: list[tuple[str, str]]) -> None:
        self.status = int(status[:3])
        self.headers = [
            (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
            for name, value in headers
        ]


class Gateway:
    def __init__(self) -> None:
        self._django: Any = WSGIHandler()

    async def __call__(self, scope: Message, body: IO[bytes], receive: Receive, send: Send) -> None:
        lane = lane_for(scope["method"], scope["path"])
        work = partial(self._answer, scope, body)
        try:
            with lane.share_of(address_of(scope)), lane.serving():
                # A repeated form waits here for its first, and not on a thread.
                while (answer := await lane.begin(work, receive)).status == repeats.TOO_EARLY:
                    await asyncio.sleep(_REPEAT_AGAIN_SECONDS)
        except ClientGone:
            return
        except Busy:
            metrics.REFUSED.labels(lane.name).inc()
            await refuse(scope, send, HTTPStatus.SERVICE_UNAVAILABLE, _BUSY)
            return

        start = {"type": "http.response.start", "status": answer.status, "headers": answer.headers}
        await send(start)
        if isinstance(answer.body, Stream):
            await _send_stream(answer.body, lane, receive, send)
        else:
            await send({"type": "http.response.body", "body": answer.body})

    def _answer(self, scope: Message, body: IO[bytes]) -> Answer:
        # The thread still has the language of its last request.
        translation.deactivate()
        body.seek(0)
        answer = Answer()
        response = self._django(_environ(scope, body), answer.start_response)
        if response.streaming and scope["method"] != "HEAD":
            answer.body = Stream(response)
            close_old_connections()
        else:
            answer.body = b"" if response.streaming else response.content
            response.close()
        return answer


async def _send_stream(stream: Stream, lane: Lane, receive: Receive, send: Send) -> None:
    """`send` waits for a slow reader, so no more is made than is taken."""
    gone = asyncio.ensure_future(receive())
    try:
        while not gone.done() and (piece := await lane.go_on(stream.next_piece)):
            await send({"type": "http.response.body", "body": piece, "more_body": True})
        await send({"type": "http.response.body"})
    finally:
        gone.cancel()
        lane.clean_up(stream.response.close)


def _environ(scope: Message, body: IO[bytes]) -> dict[str, Any]:
    host, port = scope.get("server") or ("localhost", 80)
    root = scope.get("root_path", "")
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": root.encode().decode("latin-1"),
        "PATH_INFO": scope["path"].removeprefix(root).encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": address_of(scope),
        "wsgi.url_scheme": scope.get("scheme", "http"),
        "wsgi.input": body,
        repeats.SERVER_WAITS: True,
    }
    for raw_name, raw_value in scope["headers"]:
        name, value = raw_name.decode("latin-1"), raw_value.decode("latin-1")
        prefix = "" if name in ("content-length", "content-type") else "HTTP_"
        key = prefix + name.upper().replace("-", "_")
        if key in environ:
            value = environ[key] + ("; " if name == "cookie" else ",") + value
        environ[key] = value
    return environ
