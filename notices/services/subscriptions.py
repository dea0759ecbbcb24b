"""Which browsers get a player's notifications."""

from collections.abc import Collection
from hashlib import sha256

from django.conf import settings
from django.core.cache import cache
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player, User
from accounts.services import locked_player
from core.refusals import Stale
from notices.models import Subscription

MOST_FOR_PLAYER = 10
_REMEMBERED_SECONDS = 3600


def subscribe(*, player: Player, browser_key: str, endpoint: str, **fields: str) -> None:
    """It replaces this browser's earlier one. A player with too many loses the oldest."""
    try:
        with transaction.atomic():
            if locked_player(player) is None:
                raise IntegrityError
            Subscription.objects.filter(Q(browser_key=browser_key) | Q(endpoint=endpoint)).delete()
            player.subscriptions.create(
                browser_key=browser_key,
                endpoint=endpoint,
                password_mark=password_mark(player.user),
                **fields,
            )
            settle(player)
    except IntegrityError as error:
        raise Stale(_("That page is out of date. Reload it and try again.")) from error


def settle(player: Player) -> None:
    """Call when a player has been given subscriptions."""
    newest = player.subscriptions.order_by("-created_at", "-pk").values_list("pk", flat=True)
    player.subscriptions.filter(pk__in=list(newest[MOST_FOR_PLAYER:])).delete()
    transaction.on_commit(lambda: cache.set(_cache_key(player.pk), True, _REMEMBERED_SECONDS))


def unsubscribe(browser_key: str) -> None:
    Subscription.objects.filter(browser_key=browser_key).delete()


def password_mark(user: User | None) -> str:
    """Unlike a session's hash, it outlasts a change of the secret key."""
    return sha256(user.password.encode()).hexdigest() if user else ""


def perhaps_subscribed(player_ids: Collection[int]) -> list[int]:
    """From the cache alone, so that a turn between players without any costs no task."""
    if not settings.PUSH_SERVICES:
        return []
    known = cache.get_many([_cache_key(pk) for pk in player_ids])
    return [pk for pk in player_ids if known.get(_cache_key(pk), True)]


def subscribed(player_ids: Collection[int]) -> set[int]:
    found = set(Subscription.objects.filter(player__in=player_ids).values_list("player", flat=True))
    for pk in set(player_ids) - found:
        # Not `set`, which could overwrite the news of a subscription made since the query.
        cache.add(_cache_key(pk), False, _REMEMBERED_SECONDS)
    return found


def _cache_key(player_id: int) -> str:
    return f"subscribed:{player_id}"
