"""What this process knows of the servers that it needs, so that it waits for a silent one once."""

import logging
import time
from collections.abc import Callable
from functools import cache
from threading import Lock, Thread
from typing import TYPE_CHECKING

from django.conf import settings

if TYPE_CHECKING:
    from redis import Redis

logger = logging.getLogger(__name__)
_SECONDS_BETWEEN_PROBES = 0.5


class Watch:
    """Callers leave a server alone while it is away, and one thread finds out when it is back."""

    def __init__(self, name: str, probe: Callable[[], object]) -> None:
        """`probe` raises, within a few seconds, unless the server answers."""
        self.name, self._probe = name, probe
        self.is_away = False
        self._probing = False
        self._lock = Lock()

    def lost(self, error: BaseException) -> None:
        with self._lock:
            was_away, self.is_away = self.is_away, True
        if not was_away:
            logger.warning("%s is unavailable: %s", self.name, error)
        self.doubt()

    def doubt(self) -> None:
        """Find out, without waiting, whether the server is away or only slow with one call."""
        with self._lock:
            was_probing, self._probing = self._probing, True
        if not was_probing:
            Thread(target=self._probe_until_back, name=self.name, daemon=True).start()

    def _probe_until_back(self) -> None:
        while True:
            time.sleep(_SECONDS_BETWEEN_PROBES)
            try:
                self._probe()
            except Exception as error:
                self.lost(error)
            else:
                break
        with self._lock:
            was_away, self.is_away, self._probing = self.is_away, False, False
        if was_away:
            logger.warning("%s is back.", self.name)


@cache
def redis_client(url: str) -> "Redis":
    """One for the process. It is safe to share, and keeps its connections."""
    from redis import ConnectionPool, Redis  # Only a site with Redis has its client.

    return Redis(connection_pool=ConnectionPool.from_url(url, **settings.REDIS_TIMEOUTS))


def _ping_redis() -> None:
    if settings.REDIS_URL:
        redis_client(settings.REDIS_URL).ping()


REDIS = Watch("Redis", _ping_redis)
"""The cache, the broker and the pushes share it, so a request waits for one timeout at most."""
