"""How often one address or one player may do a thing."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _

from core.refusals import TooMany

_IPV6_PREFIX = 64


def network_of(address: str) -> str:
    """What an address is counted as. An IPv6 visitor can choose any in their /64."""
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), _IPV6_PREFIX), strict=False))


@contextmanager
def counted(counts: Counter[str], key: str) -> Iterator[int]:
    """Counts one more for as long as the block lasts, and gives the count."""
    counts[key] += 1
    try:
        yield counts[key]
    finally:
        counts[key] -= 1
        if not counts[key]:
            del counts[key]


@dataclass(frozen=True, slots=True)
class Rate:
    name: str
    most: int
    seconds: int
    message: str
    per_address: bool = True

    def spend(self, who: object) -> None:
        """Count one use, or raise `TooMany`."""
        key = self._key(who)
        try:
            used = 1 if cache.add(key, 1, self.seconds) else cache.incr(key)
        except ValueError:  # The count expired between the two calls.
            return
        self._require_within(used)

    def require_left(self, who: object) -> None:
        """For a limit on failures, which must refuse a try before it is known to be one."""
        self._require_within(cache.get(self._key(who), 0) + 1)

    def _key(self, who: object) -> str:
        who = network_of(str(who)) if self.per_address else who
        return f"rate:{self.name}:{who}:{int(time.time() // self.seconds)}"

    def _require_within(self, used: int) -> None:
        if used > self.most * (settings.RATE_LIMIT_FACTOR if self.per_address else 1):
            raise TooMany(_(self.message))
