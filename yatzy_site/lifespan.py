"""For as long as this web process serves, it writes the heartbeat and sends its own pushes."""

import asyncio
import logging

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError

from core import push
from games.services import heartbeat
from yatzy_site.raw_requests import Message, Receive, Send

logger = logging.getLogger(__name__)


async def while_serving(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    await _beat()
    beating = asyncio.create_task(_beat_forever())
    with push.from_this_loop():
        await send({"type": "lifespan.startup.complete"})
        await receive()
    beating.cancel()
    await send({"type": "lifespan.shutdown.complete"})


async def _beat_forever() -> None:
    while True:
        await asyncio.sleep(heartbeat.INTERVAL.total_seconds())
        await _beat()


async def _beat() -> None:
    try:
        await database_sync_to_async(heartbeat.beat, thread_sensitive=False)()
    except DatabaseError as error:
        logger.warning("The heartbeat was not stored: %s", error)
