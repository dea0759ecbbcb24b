"""For as long as this web process serves, it beats, renews its branding and sends its pushes."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

from django.db import Error as DatabaseError
from django.db import close_old_connections

from core import branding, push
from games.services import heartbeat
from yatzy_site import disk
from yatzy_site.lanes import MOVES
from yatzy_site.raw_requests import Message, Receive, Send

logger = logging.getLogger(__name__)

# Its own, so that no queue can make a heartbeat late.
_beating_thread = ThreadPoolExecutor(1, thread_name_prefix="heartbeat")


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
        await asyncio.gather(_beat(), asyncio.sleep(heartbeat.INTERVAL.total_seconds()))


async def _beat() -> None:
    loop = asyncio.get_running_loop()
    await loop.run_in_executor(_beating_thread, _store, MOVES.served_until())


def _store(served_until: datetime) -> None:
    if disk.DATABASE_ROOM.is_away:  # A heartbeat may still fit where no move does.
        return
    try:
        heartbeat.beat(heartbeat.served_by_all(served_until))
        branding.renew()
    except DatabaseError as error:
        if not disk.is_full(error):
            logger.warning("The heartbeat was not stored: %s", error)
    except Exception:  # Or it would never beat again, and no clock would ever run out.
        logger.exception("The heartbeat failed")
    finally:
        close_old_connections()
