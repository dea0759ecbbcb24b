"""The socket of every page but a table. It only says that something changed."""

from collections import Counter
from typing import Any

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils.translation import gettext as _

from accounts.services import player_of
from accounts.visitors import Visitor
from core.limits import counted, network_of
from core.refusals import Refusal, TooMany
from core.requests import address_of
from core.sockets import RECONNECT, deny, handshake_request
from notices import limits
from notices.services import inbox

LISTS_NUDGE = "lists"
_by_address: Counter[str] = Counter()


class InboxConsumer(AsyncWebsocketConsumer):
    scope: Any
    has_room: bool

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with counted(_by_address, network_of(address_of(scope))) as count:
            self.has_room = count <= limits.MOST_SOCKETS_FOR_ADDRESS * settings.RATE_LIMIT_FACTOR
            try:
                await super().__call__(scope, receive, send)
            finally:  # Channels skips `disconnect` when a handler raises, as it does in an outage.
                for group in self.groups:
                    await self.channel_layer.group_discard(group, self.channel_name)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels first goes to a thread to close old connections, which only `admit` opens.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        try:
            self.groups = await self.admit()
        except Refusal as refusal:
            await deny(self.scope, self.base_send, refusal)
            return
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()
        await self.send(inbox.NUDGE)  # For what happened since the page was rendered.

    @database_sync_to_async
    def admit(self) -> list[str]:
        """Returns the groups to join."""
        handshake_request(self.scope)
        if not self.has_room:
            raise TooMany(_("Too many open connections from your network. Close some tabs."))
        limits.CONNECTING.spend(address_of(self.scope))
        user = self.scope["user"]
        visitor = Visitor(user, self.scope["cookies"])
        groups = [visitor.group]
        if player := player_of(user) if user.is_authenticated else visitor.player:
            groups.append(inbox.group_of(player.pk))
        if self.scope["query_string"] == b"lists":
            groups.append(inbox.EVERYONE)
        return groups

    async def inbox_changed(self, event: dict[str, Any]) -> None:
        await self.send(inbox.NUDGE)

    async def lists_changed(self, event: dict[str, Any]) -> None:
        await self.send(LISTS_NUDGE)

    async def visitor_changed(self, event: dict[str, Any]) -> None:
        await self.close(RECONNECT)
