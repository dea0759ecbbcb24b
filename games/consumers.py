"""A table's socket. It only sends: whatever a client says is ignored."""

import asyncio
import json
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

from asgiref.sync import sync_to_async
from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import translation

from accounts.models import Player
from accounts.visitors import Visitor
from core.refusals import Refusal
from core.sockets import RECONNECT, deny
from games import access, live, sockets
from games.models import Game, Hold, Status
from games.presenters.table import render_table
from games.selectors import hold_shown_to
from games.services import arrivals
from notices.services import inbox

_PRESENCE_RENEWAL_SECONDS = live.PRESENCE_SECONDS - 4

View = tuple[tuple[int, ...], Hold | None, str, str]


@dataclass
class SharedRead:
    """The sockets of a table in this process share one read of it, and one render of each view."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    game: Game | None = None
    tables: dict[View, str] = field(default_factory=dict)


_shared_reads: WeakValueDictionary[str, SharedRead] = WeakValueDictionary()


class TableConsumer(AsyncWebsocketConsumer):
    scope: Any
    handshake: sockets.Handshake
    shared: SharedRead
    player: Player | None = None
    seats: tuple[int, ...] = ()
    hold: Hold | None = None
    version = 0
    """Of the latest table that was sent."""
    may_still_join = True
    present_seat: int | None = None
    """The seat that this socket shows as connected."""
    renewing: asyncio.Task[None] | None = None

    @property
    def game_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["game_id"])

    def visitor(self) -> Visitor:
        return Visitor(self.scope["user"], self.scope["cookies"])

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
            self.groups = [Game.group(self.game_id), self.visitor().group]
            for group in self.groups:
                await self.channel_layer.group_add(group, self.channel_name)
            self.shared = _shared_reads.setdefault(self.game_id, SharedRead())
            table = await self.read_table(None)
        except Refusal as refusal:
            await deny(self.scope, self.base_send, refusal)
            return
        await self.follow_inbox()
        await self.accept()
        await self.send(table)
        if self.handshake.wants_live_status:
            await self.send_status(await sync_to_async(live.status)(self.game_id))
        self.renewing = asyncio.create_task(self.renew_presence())

    async def leave(self) -> None:
        if self.renewing:
            self.renewing.cancel()
        if self.present_seat is not None:
            await sync_to_async(live.leave)(self.game_id, self.present_seat)
        for group in self.groups:
            await self.channel_layer.group_discard(group, self.channel_name)

    async def table_changed(self, event: dict[str, Any]) -> None:
        version = event.get("version")
        if version is not None and version < self.version:
            return
        try:
            await self.send(self.own_table_in(event) or await self.read_table(version))
        except Refusal:
            await self.close()
        await self.follow_inbox()

    async def follow_inbox(self) -> None:
        """So that a table needs no second socket. A visitor becomes a player by joining."""
        if self.player and self.handshake.wants_live_status:
            group = inbox.group_of(self.player.pk)
            if group not in self.groups:
                self.groups.append(group)
                await self.channel_layer.group_add(group, self.channel_name)

    async def inbox_changed(self, event: dict[str, Any]) -> None:
        if event["key"] != self.game_id:
            await self.send(inbox.NUDGE)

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
            await self.send_status(status)

    async def send_status(self, status: dict[str, Any]) -> None:
        await self.send(json.dumps(live.as_told_to(self.player, status)))

    async def visitor_changed(self, event: dict[str, Any]) -> None:
        await self.close(RECONNECT)

    async def renew_presence(self) -> None:
        while self.present_seat is not None or self.may_still_join:
            await asyncio.sleep(_PRESENCE_RENEWAL_SECONDS)
            if self.present_seat is not None:
                await sync_to_async(live.arrive)(self.game_id, self.present_seat)

    def own_table_in(self, event: dict[str, Any]) -> str | None:
        """The push says who sits where, since a merge or a deletion may have changed that."""
        if "tables" not in event or self.player is None or self.may_still_join:
            return None
        seats = tuple(seat for seat, pk in enumerate(event["players"]) if pk == self.player.pk)
        table: str | None = event["tables"].get(live.table_key(seats, self.handshake.language))
        if table is None or seats != self.seats:
            return None
        self.version = event["version"]
        return table

    async def read_table(self, version: int | None) -> str:
        """At that version or later. With no version, as the database has it now."""
        shared = self.shared
        async with shared.turn:
            game = shared.game
            if game is None or version is None or game.version < version:
                return await self.render(None)
            is_watching = not (self.seats or self.may_still_join or game.seats_of(self.player))
            # Who may watch shared dice can change, so that is asked every time.
            if is_watching and not game.round_id and (table := shared.tables.get(self.view)):
                self.version = game.version
                return table
            return await self.render(game)

    @property
    def view(self) -> View:
        return self.seats, self.hold, self.handshake.language, self.handshake.site_url

    @database_sync_to_async
    def render(self, game: Game | None) -> str:
        game, shared = game or access.game_by_id(self.game_id), self.shared
        if self.player is None and self.may_still_join:
            self.player = self.visitor().player
        access.require_visible(game, self.player)
        if not self.handshake.wants_live_status:
            # Our own pages may be hidden, so they say for themselves when they have seen a table.
            game = arrivals.see(game, self.player)
        self.may_still_join = game.status == Status.WAITING
        self.seats, self.version = game.seats_of(self.player), game.version
        self.hold = hold_shown_to(game, self.player)
        seat = self.seats[0] if self.seats and game.setup.is_online else None
        if seat is not None and seat != self.present_seat:
            live.arrive(game.id, seat)
        self.present_seat = seat
        live.note_reader(game.id, self.seats, self.handshake.language)
        tables = shared.tables if game is shared.game else {}
        if self.view not in tables:
            with translation.override(self.handshake.language):
                tables[self.view] = render_table(
                    game, self.seats, self.handshake.site_url, hold=self.hold
                )
        shared.game, shared.tables = game, tables
        return tables[self.view]
