"""What an app gives the inbox. Nothing is stored for an item, so none can go stale."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from accounts.models import Player

PlayerId = Any
"""For use in a filter: a number or, from a page that has not read its player, the `Subquery` that
finds them. Django's stubs refuse the second."""


@dataclass(frozen=True, slots=True)
class Item:
    key: str
    """The value of its row's `Source.key`."""
    url: str
    text: str
    """A sentence that stands alone, since a notification shows it too."""
    detail: str = ""
    occasion: str = ""
    """Tells apart the times that one key comes up, such as a game's turns. Each is pushed once."""
    ends_at: datetime | None = None
    """When it lapses by itself. A notification that has not arrived by then is dropped."""
    decline_url: str = ""
    """A POST here says no to it."""


@dataclass(frozen=True, slots=True)
class Source:
    kind: str
    key: str
    """The field that names a row's thing. If that is a game's id, its own table doesn't nag."""
    rows: Callable[[PlayerId], QuerySet[Any]]
    """One row for each thing that waits for the player now. It must not run a query or slice."""
    describe: Callable[[Player, QuerySet[Any]], Iterable[Item]]
    """Words some of those rows in the active language, one item for each, the most urgent first."""
    games: str = ""
    """Where the key is no game's id: the path from a row to games whose tables it must not nag."""
