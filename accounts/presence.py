"""Which members have a page open. It lives only in the cache, since nothing is lost with it."""

from collections.abc import Iterable

from django.core.cache import cache

ONLINE_SECONDS = 300


def note(user_id: int) -> None:
    cache.set(_key(user_id), True, ONLINE_SECONDS)


def forget(user_id: int) -> None:
    cache.delete(_key(user_id))


def online_among(user_ids: Iterable[int]) -> set[int]:
    """Whether or not they show it. The caller asks that."""
    by_key = {_key(user_id): user_id for user_id in user_ids}
    return {by_key[key] for key in cache.get_many(by_key)}


def _key(user_id: int) -> str:
    return f"online:{user_id}"
