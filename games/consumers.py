"""A table's socket. It only sends: whatever a client says is ignored."""

import asyncio
import json
from functools import lru_cache
from threading import RLock
from typing import Any

from asgiref.sync import sync_to_async
from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import translation
from django.utils.translation import get_language

from accounts.models import Player
from accounts.visitors import Visitor
from core.refusals import Refusal
from games import access, live, sockets
from games.models import Game, Status
from games.presenters.table import render_table
from games.services import arrivals

_PRESENCE_RENEWAL_SECONDS = live.PRESENCE_SECONDS - 4


class SharedTable:
    """The answer to a move and its pushes share one read of the game, and each view's render."""

    def __init__(self, game_id: str) -> None:
        self._game_id = game_id
        self._lock = RLock()
        self._game: Game | None = None
        self._views: dict[tuple[tuple[int, ...], str, str], str] = {}

    def share(self, game: Game) -> Game:
        """`game` must be committed, and never changed again."""
        with self._lock:
            self._game, self._views = game, {}
            return game

    def game_since(self, version: int) -> Game:
        with self._lock:
            if self._game and self._game.version >= version:
                return self._game
            return self.share(access.game_by_id(self._game_id))

    def render(self, game: Game, seats: tuple[int, ...], site_url: str) -> str:
        """Any other copy of the game than the shared one is rendered afresh."""
        view = (seats, get_language(), site_url)
        with self._lock:
            views = self._views if game is self._game else {}
            if view not in views:
                views[view] = render_table(game, seats, site_url)
            return views[view]


@lru_cache(maxsize=64)
def shared_table(game_id: str) -> SharedTable:
    return SharedTable(game_id)


class TableConsumer(AsyncWebsocketConsumer):
    scope: Any
    handshake: sockets.Handshake
    player: Player | None = None
    may_still_join = True
    present_seat: int | None = None
    """The seat that this socket shows as connected."""
    renewing: asyncio.Task[None] | None = None

    @property
    def game_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["game_id"])

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels skips `disconnect` when a handler raises, as it does in an outage.
        try:
            await super().__call__(scope, receive, send)
        finally:
            await self.leave()

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels first goes to a thread to close old connections, which `render` does itself.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        try:
            self.handshake = await sync_to_async(sockets.Handshake.admit)(self.scope)
            # Joined before the game is read, so that no move falls between the two.
            self.groups = [Game.group(self.game_id)]
            await self.channel_layer.group_add(self.groups[0], self.channel_name)
            table = await self.render()
        except Refusal as refusal:
            await sockets.deny(self.scope, self.base_send, refusal)
            return
        await self.accept()
        await self.send(table)
        if self.handshake.wants_live_status:
            await self.send(json.dumps(await sync_to_async(live.status)(self.game_id)))
        self.renewing = asyncio.create_task(self.renew_presence())

    async def leave(self) -> None:
        if self.renewing:
            self.renewing.cancel()
        if self.present_seat is not None:
            await sync_to_async(live.leave)(self.game_id, self.present_seat)
        for group in self.groups:
            await self.channel_layer.group_discard(group, self.channel_name)

    async def table_changed(self, event: dict[str, Any]) -> None:
        try:
            await self.send(await self.render(event.get("version")))
        except Refusal:
            await self.close()

    async def awaited_changed(self, event: dict[str, Any]) -> None:
        """The version is as it was, so other programs have no use for this table."""
        if self.handshake.wants_live_status:
            await self.table_changed(event)

    async def live_changed(self, event: dict[str, Any]) -> None:
        status = event["status"]
        if self.present_seat is not None and self.present_seat not in status["present"]:
            # The player closed another tab, but this one is still here.
            await sync_to_async(live.arrive)(self.game_id, self.present_seat)
        elif self.handshake.wants_live_status:
            await self.send(json.dumps(status))

    async def renew_presence(self) -> None:
        while self.present_seat is not None or self.may_still_join:
            await asyncio.sleep(_PRESENCE_RENEWAL_SECONDS)
            if self.present_seat is not None:
                await sync_to_async(live.arrive)(self.game_id, self.present_seat)

    @database_sync_to_async
    def render(self, pushed_version: int | None = None) -> str:
        table = shared_table(self.game_id)
        if pushed_version is None:
            game = access.game_by_id(self.game_id)
        else:
            game = table.game_since(pushed_version)
        if self.player is None and self.may_still_join:
            self.player = Visitor(self.scope["user"], self.scope["cookies"]).player
        access.require_visible(game, self.player)
        if not self.handshake.wants_live_status:
            # Our own pages may be hidden, so they say for themselves when they have seen a table.
            game = arrivals.see(game, self.player)
        self.may_still_join = game.status == Status.WAITING
        seats = game.seats_of(self.player)
        seat = seats[0] if seats and game.setup.is_online else None
        if seat is not None and seat != self.present_seat:
            live.arrive(game.id, seat)
        self.present_seat = seat
        with translation.override(self.handshake.language):
            return table.render(game, seats, self.handshake.site_url)
