"""How often one address or one player may do a thing."""

import time
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _

from core.refusals import TooMany


@dataclass(frozen=True, slots=True)
class Rate:
    name: str
    most: int
    seconds: int
    message: str
    per_address: bool = True

    def spend(self, who: object) -> None:
        """Count one use, or raise `TooMany`."""
        key = f"rate:{self.name}:{who}:{int(time.time() // self.seconds)}"
        try:
            used = 1 if cache.add(key, 1, self.seconds) else cache.incr(key)
        except ValueError:  # The count expired between the two calls.
            return
        if used > self.most * (settings.RATE_LIMIT_FACTOR if self.per_address else 1):
            raise TooMany(_(self.message))
