"""Limits on the parts of a request that the application never reads, of which uvicorn has none."""

import asyncio

from django.conf import settings
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEADER_BYTES = 64 * 1024


class LimitedConnection(HttpToolsProtocol):
    """Hangs up on headers that don't end, and on a body that goes on after its answer."""

    _hanging_up: asyncio.TimerHandle | None = None
    _header_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_clock()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_clock()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self.cycle and self.cycle.response_complete:
            self._start_clock()
        self._header_bytes += len(data)
        super().data_received(data)
        if self._header_bytes > MAX_HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response(f"Headers may hold at most {MAX_HEADER_BYTES // 1024} KB.")

    def on_headers_complete(self) -> None:
        self._stop_clock()
        self._header_bytes = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)

    def _start_clock(self) -> None:
        if self._hanging_up is None:
            self._hanging_up = self.loop.call_later(settings.REQUEST_SECONDS, self.transport.close)

    def _stop_clock(self) -> None:
        if self._hanging_up:
            self._hanging_up.cancel()
            self._hanging_up = None
