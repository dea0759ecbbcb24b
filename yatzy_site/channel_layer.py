"""The channel layer of a site without Redis."""

import asyncio
import time
from typing import Any

from channels.layers import InMemoryChannelLayer

_SECONDS_BETWEEN_CLEANUPS = 10


class LocalChannelLayer(InMemoryChannelLayer):
    """Channels' in-memory layer, made safe to send to from any thread."""

    _sockets_loop: asyncio.AbstractEventLoop | None = None
    _next_cleanup = 0.0

    async def group_add(self, group: str, channel: str) -> None:
        self._sockets_loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        loop = self._sockets_loop
        if loop is None or loop.is_closed() or group not in self.groups:
            return
        sending = super().group_send(group, message)
        if loop is asyncio.get_running_loop():
            await sending
        else:
            # The queues belong to the loop that holds the sockets, and wake only from there.
            await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(sending, loop))

    def _clean_expired(self) -> None:
        # The base class scans every channel on every call.
        if (now := time.monotonic()) >= self._next_cleanup:
            self._next_cleanup = now + _SECONDS_BETWEEN_CLEANUPS
            super()._clean_expired()  # type: ignore[misc]
