"""What other apps call as they change something. All of it happens after their commit."""

from collections.abc import Iterable
from functools import partial

from django.db import transaction

from core import push
from notices.services import notifying

EVERYONE = "inbox.everyone"
NUDGE = "inbox"
"""All that a socket says: the page then reads what it shows."""


def group_of(player_id: int) -> str:
    return f"inbox.{player_id}"


def changed(player_ids: Iterable[int | None], key: object = "") -> None:
    """Their open pages read the inbox again, and their live lists. `key` names the thing."""
    if groups := [group_of(player_id) for player_id in set(player_ids) if player_id]:
        event = {"type": "inbox.changed", "key": str(key)}
        transaction.on_commit(partial(push.send_to_each, groups, event))


def changed_for_everyone() -> None:
    """Every open page with a live list reads it again."""
    transaction.on_commit(partial(push.send, EVERYONE, {"type": "lists.changed"}))


def tell(player_ids: Iterable[int | None], kind: str, key: object) -> None:
    """A new item waits for them. It is safe to repeat, and to call for one that no longer holds."""
    told = list(player_ids)
    changed(told, key)
    notify(told, kind, key)


def notify(player_ids: Iterable[int | None], kind: str, key: object) -> None:
    """The half of `tell` that reaches a closed browser, for a caller who has called `changed`."""
    if told := set(filter(None, player_ids)):
        transaction.on_commit(partial(notifying.order, told, kind, str(key)))
