"""Who may open a table's socket, and what its handshake says about them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from accounts.languages import language_of
from core.requests import client_address, site_url
from core.sockets import handshake_request
from games import limits


@dataclass(frozen=True, slots=True)
class Handshake:
    language: str
    site_url: str
    wants_live_status: bool
    """Our own pages ask for presence and reactions. Other programs get only tables."""

    @classmethod
    def admit(cls, scope: Mapping[str, Any]) -> Self:
        """Raises a `Refusal` for another site's page, or for too many connections."""
        request = handshake_request(scope)
        limits.CONNECTING.spend(client_address(request))
        wants_live_status = scope["query_string"] == b"live"
        return cls(language_of(request, scope["user"]), site_url(request), wants_live_status)
