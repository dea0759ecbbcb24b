"""Where apps above `accounts` may take part, without `accounts` importing them.

Each signal is sent inside the transaction that makes the change.
"""

from collections.abc import Callable

from django.db.models import Exists, Q
from django.dispatch import Signal

from accounts.models import Player

guest_signed_up = Signal()
"""With `player`: a guest's own row has just become a member's, so all that it had comes along."""

guest_merging = Signal()
"""With `guest` and `member`: move the guest's rows to an existing account. The guest then goes."""

player_renamed = Signal()
"""With `player`, a member whose name has changed."""

player_deleting = Signal()
"""With `player`, just before the row goes."""

worth_keeping: list[Callable[[], Q | Exists]] = []
"""Each gives a filter on `Player` for guests who own something that the early purge must spare."""

exports: dict[str, Callable[[Player], object]] = {}
"""By section name: what an app adds, as JSON data, to a member's download of everything."""
