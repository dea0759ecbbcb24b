"""Every place where an app calls those above it, which it may not import.

`yatzy_site/hooks.py` fills these lists, and they are called in that order. A hook is the last
resort: code that is already above what it needs imports it.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from accounts.models import Player
    from games.models import Game
    from games.presenters.table import Addition
    from notices.sources import Source
    from yatzy.rules import Rules

# These are called inside the transaction that makes the change.

player_locking: "list[Callable[[Player, Player | None], None]]" = []
"""With a player who is about to change, and their heir in a merge: lock all that it will touch."""

player_changed: "list[Callable[[Player, str], None]]" = []
"""With a player whose membership, name, bar or privacy has changed, and any former name."""

player_leaving: "list[Callable[[Player, Player | None], None]]" = []
"""With a player whose row is about to go, and the member who inherits from them, if any."""

game_settled: "list[Callable[[Game], None]]" = []
"""With a locked game as it ends, and again whenever it is voided or its void is lifted."""

game_reviewed: "list[Callable[[Game], None]]" = []
"""With a locked game whose review has just been stored."""

# These only read.

belongings: "list[Callable[[Player], list[str]]]" = []
"""Each says in short phrases, such as "3 past games", what a guest would bring to an account."""

table_additions: "list[Callable[[Game, tuple[int, ...]], Addition | None]]" = []
"""Each is called with the game and the viewer's seats whenever a table is rendered."""

rules_in_need: "list[Callable[[], list[Rules]]]" = []
"""Each names rules whose solved tables must not be deleted to make room for another."""

viewing_rules: "list[Callable[[Game, Player | None], str | None]]" = []
"""Each returns the reason why this visitor may not see the game, or None if they may."""

inbox_sources: "list[Source]" = []
"""Each finds one kind of thing that waits for a player. The inbox lists them in this order."""
