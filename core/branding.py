"""What the operator has made their own. Each process keeps a copy, so that a page reads no row.

A web process renews it with every heartbeat. Any other does when it is asked for an old one.
"""

import math
import time
from contextlib import suppress
from dataclasses import dataclass, fields

from django.db import Error as DatabaseError
from django.urls import reverse

from core.models import OwnSite

DEFAULT_NAME = "Yatzy"
KEPT_SECONDS: float = 10


@dataclass(frozen=True, slots=True)
class Branding:
    own_name: str = ""
    announcement: str = ""
    default_sheet: str = ""
    about: str = ""
    logo_digest: str = ""
    logo_width: int = 0
    """As the top bar shows it."""

    @property
    def name(self) -> str:
        return self.own_name or DEFAULT_NAME

    @property
    def logo_url(self) -> str:
        return self.picture_url("bar")

    @property
    def icon_url(self) -> str:
        return self.picture_url("192")

    def picture_url(self, size: str) -> str:
        """Empty without a logo."""
        return reverse("logo", args=[self.logo_digest, size]) if self.logo_digest else ""

    def signed(self, text: str) -> str:
        """For words that leave the site. The name stands apart, so no language must bend it."""
        return " · ".join(filter(None, [self.own_name, text]))


_known, _read_at = Branding(), -math.inf


def current() -> Branding:
    if time.monotonic() - _read_at > KEPT_SECONDS:
        with suppress(DatabaseError):
            renew()
    return _known


def last_known() -> Branding:
    """For an error page, which must not need the database."""
    return _known


def renew() -> None:
    global _known, _read_at
    _read_at = time.monotonic()
    row = OwnSite.objects.values(*(field.name for field in fields(Branding))).first()
    _known = Branding(**row or {})
