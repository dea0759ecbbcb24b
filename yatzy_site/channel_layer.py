"""The channel layer of a site without Redis."""

import asyncio
import time
from contextlib import suppress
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
        if loop is asyncio.get_running_loop():
            self._deliver(group, message)
        else:
            # The queues belong to the loop that holds the sockets, and wake only from there.
            loop.call_soon_threadsafe(self._deliver, group, message)

    def _deliver(self, group: str, message: dict[str, Any]) -> None:
        """The base class makes a task and a deep copy for each socket. Ours only read a message."""
        expires_at = time.time() + self.expiry
        for channel in self.groups.get(group, ()):
            queue = self.channels.get(channel)
            if queue is None:
                queue = self.channels[channel] = asyncio.Queue(self.capacity)
            with suppress(asyncio.QueueFull):
                queue.put_nowait((expires_at, message))

    def _clean_expired(self) -> None:
        # The base class scans every channel on every call.
        if (now := time.monotonic()) >= self._next_cleanup:
            self._next_cleanup = now + _SECONDS_BETWEEN_CLEANUPS
            super()._clean_expired()  # type: ignore[misc]
