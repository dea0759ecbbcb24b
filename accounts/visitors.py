"""Who is behind a request or a socket. No row is made until they do something."""

import hashlib
import re
import secrets
from collections.abc import Mapping
from datetime import timedelta
from functools import cached_property, partial
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db import transaction
from django.db.models import Subquery
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from accounts import limits, presence
from accounts.models import Player, User
from core import push
from core.requests import client_address
from core.statements import Lookup

GUEST_COOKIE = "guest"
GUEST_LIFETIME = timedelta(days=366)
_LAST_SEEN_PRECISION = timedelta(hours=1)
_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")
_MEMBER = Lookup(Player, "user_id")
_GUEST = Lookup(Player, "guest_key")


class Visitor:
    def __init__(
        self, user: User | AnonymousUser, cookies: Mapping[str, str], address: str = ""
    ) -> None:
        self._user, self._address = user, address
        token = cookies.get(GUEST_COOKIE, "")
        self._has_cookie = bool(_TOKEN.fullmatch(token))
        self.guest_token = token if self._has_cookie else secrets.token_urlsafe(32)

    @cached_property
    def player(self) -> Player | None:
        is_member = self._user.is_authenticated
        player = _MEMBER.first(self._user.pk) if is_member else _GUEST.first(self.browser_key)
        if player is None:
            return None
        if self._user.is_authenticated:
            player.user = self._user
        if timezone.now() - player.last_seen_at > _LAST_SEEN_PRECISION:
            player.last_seen_at = timezone.now()
            player.save(update_fields=["last_seen_at"])
        return player

    @property
    def is_member(self) -> bool:
        return self._user.is_authenticated

    @property
    def is_new(self) -> bool:
        """They came with no cookie, so there is no row to look for."""
        return not (self._user.is_authenticated or self._has_cookie)

    @property
    def player_id(self) -> int | Subquery | None:
        """For a filter, at no query of its own. None if they are known to have no row."""
        if "player" in vars(self):
            return self.player.pk if self.player else None
        if self.is_new:
            return None
        return Subquery(Player.objects.filter(**self._identity).values("pk"))

    @property
    def preferences(self) -> Player:
        """The player, or an unsaved one that holds the defaults."""
        return self.player or Player(**self._identity)

    def ensure_player(self) -> Player:
        if self.player is None:
            if not self._user.is_authenticated:
                limits.NEW_GUESTS.spend(self._address)
            # Two tabs share the cookie, so a race between them ends in one row.
            self.player, _ = Player.objects.get_or_create(**self._identity)
        return self.player

    @property
    def group(self) -> str:
        """The name under which their sockets are told to reconnect."""
        return f"member.{self._user.pk}" if self._user.is_authenticated else self.browser_key

    def reconnect(self) -> None:
        """A socket learns who is at it, and in what language, only from its handshake."""
        transaction.on_commit(partial(push.send, self.group, {"type": "visitor.changed"}))

    @property
    def _identity(self) -> dict[str, Any]:
        if self._user.is_authenticated:
            return {"user": self._user}
        return {"guest_key": self.browser_key}

    @property
    def browser_key(self) -> str:
        """It stays the same when someone signs in or out."""
        return hashlib.sha256(self.guest_token.encode()).hexdigest()


def guest_of(request: HttpRequest) -> Player | None:
    """The browser's guest, also while a member is signed in there."""
    return Visitor(AnonymousUser(), request.COOKIES).player


def passing_visitor(request: HttpRequest) -> Visitor:
    """As `visitor_of`, for what is on every page and so must hand out no cookie."""
    visitor: Visitor | None = vars(request).get("visitor")
    return visitor or Visitor(request.user, request.COOKIES)


def visitor_of(request: HttpRequest) -> Visitor:
    """The request's one visitor. Asking for it makes the response renew the guest cookie."""
    visitor: Visitor | None = vars(request).get("visitor")
    if visitor is None:
        visitor = Visitor(request.user, request.COOKIES, client_address(request))
        vars(request)["visitor"] = visitor
    return visitor


@receiver(user_logged_in)
def _reconnect_guest(request: HttpRequest, **details: object) -> None:
    Visitor(AnonymousUser(), request.COOKIES).reconnect()


@receiver(user_logged_out)
def _go_offline(user: User | None, **details: object) -> None:
    if user:
        presence.forget(user.pk)


@receiver(user_logged_out)
def reconnect_member(user: User | None, **details: object) -> None:
    """At a sign-out Django deletes the session after this, but long before a page reconnects."""
    if user:
        Visitor(user, {}).reconnect()
