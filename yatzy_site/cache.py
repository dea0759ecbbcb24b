"""The cache of a site with Redis."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)
_SECONDS_BEFORE_RETRY = 1


def _with_fallback(name: str) -> Callable[..., Any]:
    def method(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= ForgivingRedisCache.retry_at:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("Redis is away, so the cache is this process's own: %s", error)
                ForgivingRedisCache.retry_at = time.monotonic() + _SECONDS_BEFORE_RETRY
        return getattr(self.fallback, name)(*args, **kwargs)

    return method


class ForgivingRedisCache(RedisCache):
    """While Redis is away each process caches for itself, so play and rate limits go on."""

    retry_at = 0.0
    fallback = LocMemCache("without-redis", {"OPTIONS": {"MAX_ENTRIES": 50_000}})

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
