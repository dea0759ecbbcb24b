"""The cache of a site with Redis."""

from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import Redis, RedisError

from core.availability import REDIS, redis_client


def _with_fallback(name: str) -> Callable[..., Any]:
    def method(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        if not REDIS.is_away:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                REDIS.lost(error)
        return getattr(self.fallback, name)(*args, **kwargs)

    return method


class _SharedClient(RedisCacheClient):
    """Django makes a backend for each thread or context, and each would connect to Redis anew."""

    _servers: list[str]

    def get_client(self, key: Any = None, *, write: bool = False) -> Redis:
        return redis_client(self._servers[0])


class ForgivingRedisCache(RedisCache):
    """While Redis is away each process caches for itself, so play and rate limits go on."""

    fallback = LocMemCache("without-redis", {"OPTIONS": {"MAX_ENTRIES": 50_000}})

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        # In a list, or Django would split the address at a comma in its password.
        super().__init__([server], params)
        self._class = _SharedClient

    add = _with_fallback("add")
    delete = _with_fallback("delete")
    delete_many = _with_fallback("delete_many")
    get = _with_fallback("get")
    get_many = _with_fallback("get_many")
    has_key = _with_fallback("has_key")
    incr = _with_fallback("incr")
    set = _with_fallback("set")
    set_many = _with_fallback("set_many")
    touch = _with_fallback("touch")
