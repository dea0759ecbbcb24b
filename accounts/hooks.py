"""Where apps above `accounts` may take part, without `accounts` importing them.

Each signal is sent inside the transaction that makes the change. Receivers run in the order of
INSTALLED_APPS, so the apps above `games` still find the seats as they were.
"""

from collections.abc import Callable

from django.db.models import Exists, Q
from django.dispatch import Signal

from accounts.models import Player

player_locking = Signal()
"""With `player` and `heir` (None but in a merge), before any other signal here.

Lock the rows that the change will touch and that play locks before the player. So every
transaction takes its locks in one order: the statistics, pads, tickets, games, and players last.
"""

guest_signed_up = Signal()
"""With `player`: a guest's own row has just become a member's, so all that it had comes along."""

player_leaving = Signal()
"""With `player` and `heir` (None in a deletion), before `guest_merging` or `player_deleting`.

The last moment to end a game in the player's name, so that what follows finds all its results.
"""

guest_merging = Signal()
"""With `guest` and `member`: move the guest's rows to an existing account. The guest then goes."""

player_renamed = Signal()
"""With `player`, whose name staff have replaced, and `old_name`."""

player_deleting = Signal()
"""With `player`, just before the row goes."""

worth_keeping: list[Callable[[], Q | Exists]] = []
"""Each gives a filter on `Player` for guests who own something that the early purge must spare."""

belongings: list[Callable[[Player], list[str]]] = []
"""Each says in short phrases, such as "3 finished games", what a guest would bring along."""

merge_warnings: list[Callable[[Player, Player], str | None]] = []
"""Each is given a guest and a member, and says in a sentence what a merge would cost them."""

exports: dict[str, Callable[[Player], object]] = {}
"""By section name: what an app adds, as JSON data, to a member's download of everything."""
