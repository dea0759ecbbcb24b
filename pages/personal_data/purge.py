"""Forgetting guests who won't be back."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

import clubs.ownership
import events.ownership
import friends.ownership
import games.ownership
import houses.ownership
import puzzles.ownership
import scorepad.ownership
from accounts.models import Player
from accounts.services import delete_player
from accounts.visitors import GUEST_LIFETIME

EARLY_PURGE_AFTER = timedelta(days=30)
# The cookie is renewed more often than `last_seen_at`, and must be the first to go.
PURGE_AFTER = GUEST_LIFETIME + timedelta(days=1)
MOST_AT_ONCE = 1000


def purge_idle_guests() -> int:
    """Returns how many went. Each goes in a transaction of its own, so play is not held up."""
    now, guests = timezone.now(), Player.objects.filter(user=None)
    forgotten = guests.filter(last_seen_at__lt=now - PURGE_AFTER)
    empty_handed = guests.filter(last_seen_at__lt=now - EARLY_PURGE_AFTER).exclude(
        scorepad.ownership.worth_keeping()
        | clubs.ownership.worth_keeping()
        | events.ownership.worth_keeping()
        | games.ownership.worth_keeping()
        | friends.ownership.worth_keeping()
        | houses.ownership.worth_keeping()
        | puzzles.ownership.worth_keeping()
    )
    return _purge(forgotten) + _purge(empty_handed)


def _purge(idle: QuerySet[Player]) -> int:
    purged = 0
    for pk in idle.values_list("pk", flat=True)[:MOST_AT_ONCE]:
        with transaction.atomic():
            # Asked again, since the guest may have come back meanwhile.
            if guest := idle.filter(pk=pk).first():
                delete_player(guest)
                purged += 1
    return purged
