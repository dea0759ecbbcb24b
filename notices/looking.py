"""Who has a game before their eyes, and so needs no notification of it."""

import time

from django.core.cache import cache


def note(player_id: int, key: str, seconds: int) -> None:
    """A visible page repeats this within `seconds`, so a closed one needs no goodbye."""
    cache.set(_cache_key(player_id, key), time.time() + seconds, seconds)


def until(player_id: int, key: str) -> float | None:
    """When the latest look runs out, as a timestamp."""
    ends: float | None = cache.get(_cache_key(player_id, key))
    return ends


def _cache_key(player_id: int, key: str) -> str:
    return f"looking:{player_id}:{key}"
