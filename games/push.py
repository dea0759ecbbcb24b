"""Tells the sockets of a table, in every process, that something happened."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Thread
from typing import Any

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)
_server_loop: asyncio.AbstractEventLoop | None = None


def group_name(game_id: str) -> str:
    return f"game.{game_id}"


def table_changed(game_id: str, version: int) -> None:
    send(game_id, {"type": "table.changed", "version": version})


def send(game_id: str, event: dict[str, Any]) -> None:
    """Never waits and never fails: a page that misses a push finds out when it next polls."""
    asyncio.run_coroutine_threadsafe(_send(game_id, event), _server_loop or _own_loop())


@contextmanager
def from_this_loop() -> Iterator[None]:
    """A web process already has a loop, and a second one would cost each push two thread hops."""
    global _server_loop
    _server_loop = asyncio.get_running_loop()
    try:
        yield
    finally:
        _server_loop = None


async def _send(game_id: str, event: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    try:
        await layer.group_send(group_name(game_id), event)
    except Exception as error:
        logger.warning("Game %s: a push was lost: %s", game_id, error)


@cache
def _own_loop() -> asyncio.AbstractEventLoop:
    """One loop for the process, because each new loop opens its own Redis connection."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="Push", daemon=True).start()
    return loop
