"""What other apps call as they change something. All of it happens after their commit."""

from collections.abc import Iterable
from functools import partial

from django.db import transaction

from core import push

EVERYONE = "inbox.everyone"


def group_of(player_id: int) -> str:
    return f"inbox.{player_id}"


def changed(player_ids: Iterable[int | None], key: object = "") -> None:
    """Their open pages read the inbox again, and their live lists. `key` names the thing."""
    for player_id in set(player_ids):
        if player_id:
            _send(group_of(player_id), str(key))


def changed_for_everyone() -> None:
    """Every open page with a live list reads it again."""
    _send(EVERYONE, "")


def tell(player_ids: Iterable[int | None], kind: str, key: object) -> None:
    """A new item waits for them. It is safe to repeat, and to call for one that no longer holds."""
    changed(player_ids, key)


def _send(group: str, key: str) -> None:
    transaction.on_commit(partial(push.send, group, {"type": "inbox.changed", "key": key}))
