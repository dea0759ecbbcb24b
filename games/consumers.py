"""A table's socket. It only sends: whatever a client says is ignored."""

import asyncio
import json
from functools import lru_cache
from typing import Any

from asgiref.sync import sync_to_async
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import translation

from accounts.models import Player
from accounts.visitors import Visitor
from games import access, live, push, sockets
from games.models import Game, Status
from games.presenters.table import render_table
from games.refusals import Refusal

_PRESENCE_RENEWAL_SECONDS = live.PRESENCE_SECONDS - 4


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

    async def connect(self) -> None:
        try:
            self.handshake = await sync_to_async(sockets.Handshake.admit)(self.scope)
            # Joined before the game is read, so that no move falls between the two.
            self.groups = [push.group_name(self.game_id)]
            await self.channel_layer.group_add(self.groups[0], self.channel_name)
            table = await self.render(push_id=self.channel_name)
        except Refusal as refusal:
            await sockets.deny(self.scope, self.base_send, refusal)
            return
        await self.accept()
        await self.send(table)
        if self.handshake.wants_live_status:
            await self.send(json.dumps(await sync_to_async(live.status)(self.game_id)))
        self.renewing = asyncio.create_task(self.renew_presence())

    async def disconnect(self, code: int) -> None:
        if self.renewing:
            self.renewing.cancel()
        if self.present_seat is not None:
            await sync_to_async(live.leave)(self.game_id, self.present_seat)

    async def table_changed(self, event: dict[str, Any]) -> None:
        try:
            await self.send(await self.render(push_id=event["push_id"]))
        except Refusal:
            await self.close()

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
    def render(self, *, push_id: str) -> str:
        game = _game_at(self.game_id, push_id)
        if self.player is None and self.may_still_join:
            self.player = Visitor(self.scope["user"], self.scope["cookies"]).player
        access.require_visible(game, self.player)
        self.may_still_join = game.status == Status.WAITING
        seats = game.seats_of(self.player)
        seat = seats[0] if seats and game.is_online else None
        if seat is not None and seat != self.present_seat:
            live.arrive(game.id, seat)
        self.present_seat = seat
        return _table_at(game.id, push_id, seats, self.handshake.language, self.handshake.site_url)


# All the sockets of a table get the same push id, so they share one read and one render a view.


@lru_cache(maxsize=64)
def _game_at(game_id: str, push_id: str) -> Game:
    return access.game_by_id(game_id)


@lru_cache(maxsize=128)
def _table_at(
    game_id: str, push_id: str, seats: tuple[int, ...], language: str, site_url: str
) -> str:
    with translation.override(language):
        return render_table(_game_at(game_id, push_id), seats, site_url)
