"""One push notification for each thing, unless its player has seen it for themselves."""

import time
from collections.abc import Collection
from datetime import timedelta
from typing import Any, TypedDict

from django.conf import settings
from django.utils import timezone, translation

from accounts.models import Player
from core import background, branding
from notices import looking, web_push
from notices.models import Subscription, Told
from notices.selectors import item_for
from notices.services import subscriptions
from notices.sources import Item

TASK = "notices.push"
KEPT_AT_SERVICE = timedelta(days=3)
TOLD_LIFETIME = timedelta(days=30)


class PutOff(TypedDict):
    """What was so when a task found its player looking."""

    occasion: str
    look: float


def order(player_ids: Collection[int], kind: str, key: str) -> None:
    """Runs no query. If the broker is away, the inbox is all that tells them."""
    if wanted := subscriptions.perhaps_subscribed(player_ids):
        background.queue(TASK, wanted, kind, key)


def notify(player_ids: list[int], kind: str, key: str, put_off: PutOff | None) -> None:
    found = subscriptions.subscribed(player_ids)
    if len(found) > 1:
        # A task for each, so that a slow service holds up only its own.
        for player_id in found:
            background.queue(TASK, [player_id], kind, key)
    elif player := Player.objects.filter(pk__in=found).select_related("user").first():
        _notify_one(player, kind, key, put_off)


def _notify_one(player: Player, kind: str, key: str, put_off: PutOff | None) -> None:
    item = item_for(player, kind, key)
    if item is None or (put_off and put_off["occasion"] != item.occasion):
        return
    look = looking.until(player.pk, key)
    if look and not put_off:
        # They may have just left. If not, their page will say so before this look runs out.
        again = PutOff(occasion=item.occasion, look=look)
        background.queue(TASK, [player.pk], kind, key, again, countdown=look - time.time())
        return
    has_seen_it = put_off and look not in (None, put_off["look"])
    if _is_first_time(player, kind, item) and not has_seen_it:
        _send_to_browsers(player, kind, key)


def forget_old_things() -> None:
    Told.objects.filter(at__lt=timezone.now() - TOLD_LIFETIME).delete()


def _is_first_time(player: Player, kind: str, item: Item) -> bool:
    """Claimed before sending, so that a repeated task sends nothing."""
    return Told.objects.get_or_create(player=player, thing=f"{kind}:{item.key}:{item.occasion}")[1]


def _send_to_browsers(player: Player, kind: str, key: str) -> None:
    user = player.user
    is_shut_out = not user.is_active if user else settings.MEMBERS_ONLY
    if is_shut_out:
        return
    player.subscriptions.exclude(password_mark=subscriptions.password_mark(user)).delete()
    for subscription in player.subscriptions.order_by("-created_at"):
        language = (user and user.language) or subscription.language
        with translation.override(language):
            item = item_for(player, kind, key)
        if item is None:
            return
        keep = min(item.ends_at - timezone.now(), KEPT_AT_SERVICE) if item.ends_at else None
        seconds = max(int((keep or KEPT_AT_SERVICE).total_seconds()), 0)
        outcome = web_push.send(subscription, _message(item, language), keep_seconds=seconds)
        if outcome is web_push.Outcome.GONE:
            Subscription.objects.filter(pk=subscription.pk).delete()


def _message(item: Item, language: str) -> dict[str, Any]:
    """A title, and the options of `showNotification`. By its tag it replaces the game's last."""
    return {
        "title": item.text,
        "body": branding.current().signed(item.detail),
        "lang": language,
        "icon": "/favicon.ico",
        "tag": item.url,
        "renotify": True,
        "data": {"url": item.url},
    }
