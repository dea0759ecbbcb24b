"""How many sockets one web process holds open. A page that is refused one polls instead."""

from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.utils.translation import gettext as _

from accounts.visitors import Visitor
from core.limits import counted, network_of
from core.refusals import TooMany
from core.requests import address_of
from core.sockets import deny
from games.models import Seat

Application = Callable[[Any, Any, Any], Awaitable[None]]

MOST_FOR_ADDRESS = 1000
MOST_AT_TABLE = 500
MORE_FOR_PLAYERS = 100


class LimitedSockets:
    def __init__(self, application: Application) -> None:
        self._application = application
        self._by_address: Counter[str] = Counter()
        self._by_table: Counter[str] = Counter()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        address = network_of(address_of(scope))
        game_id = scope["url_route"]["kwargs"]["game_id"]
        # Counted before anything is awaited, so that a rush can't slip past together.
        with (
            counted(self._by_address, address) as for_address,
            counted(self._by_table, game_id) as at_table,
        ):
            if for_address > MOST_FOR_ADDRESS * settings.RATE_LIMIT_FACTOR:
                reason = _("Too many open connections from your network. Close some tabs.")
            elif not await _has_room(scope, game_id, at_table):
                reason = _("Too many are connected to this table. Its page still follows the game.")
            else:
                await self._application(scope, receive, send)
                return
        await receive()  # The handshake, which the refusal answers.
        await deny(scope, send, TooMany(reason))


async def _has_room(scope: Any, game_id: str, at_table: int) -> bool:
    """Spectators can't crowd the players out."""
    if at_table <= MOST_AT_TABLE:
        return True
    return at_table <= MOST_AT_TABLE + MORE_FOR_PLAYERS and await _is_seated(scope, game_id)


@database_sync_to_async
def _is_seated(scope: Any, game_id: str) -> bool:
    player = Visitor(scope["user"], scope["cookies"]).player
    return player is not None and Seat.objects.filter(game=game_id, player=player).exists()
