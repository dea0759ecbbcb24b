"""Tells a group of sockets, in every process, that something happened."""

import asyncio
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from threading import Thread
from typing import Any

from channels.layers import get_channel_layer

from core.availability import REDIS

logger = logging.getLogger(__name__)
# Pushes go to Redis one at a time, so its own timeout would not bound the wait of the last.
_LONGEST_WAIT_SECONDS = 3
_server_loop: asyncio.AbstractEventLoop | None = None


def send(group: str, event: dict[str, Any]) -> None:
    """Never waits and never fails: a page that misses a push finds out when it next polls."""
    send_to_each([group], event)


def send_to_each(groups: Sequence[str], event: dict[str, Any]) -> None:
    """As `send`, with one hop to the loop for all of them."""
    if not REDIS.is_away:
        asyncio.run_coroutine_threadsafe(_send(groups, event), _server_loop or _own_loop())


@contextmanager
def from_this_loop() -> Iterator[None]:
    """A web process already has a loop, and a second one would cost each push two thread hops."""
    global _server_loop
    _server_loop = asyncio.get_running_loop()
    try:
        yield
    finally:
        _server_loop = None


async def _send(groups: Sequence[str], event: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    try:
        async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
            for group in groups:
                await layer.group_send(group, event)
    except Exception as error:
        if not REDIS.is_away:
            logger.warning("A push to %s was lost: %r", ", ".join(groups), error)
            REDIS.doubt()


@cache
def _own_loop() -> asyncio.AbstractEventLoop:
    """One loop for the process, because each new loop opens its own Redis connection."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="Push", daemon=True).start()
    return loop
