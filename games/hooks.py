"""Where apps above `games` may take part, without `games` importing them."""

from collections.abc import Callable
from dataclasses import dataclass

from django.dispatch import Signal
from django.utils.safestring import SafeString

from accounts.models import Player
from games.models import Game

site_starting = Signal()
"""Sent by `serve` just before it takes requests, for whatever fell due while it was down."""

game_ended = Signal()
"""Sent once with `game`, finished or abandoned, inside the transaction that ends it."""


@dataclass(frozen=True, slots=True)
class Addition:
    """What an app adds to one view of a table. Pushes share it, so it holds no CSRF token."""

    line: SafeString | None = None
    """Stands in for the table's own line, unless that is a refusal or a question."""
    spoken: str = ""
    """Added to what a screen reader hears."""
    marked_dice: tuple[int, ...] = ()
    marked_box: str = ""
    tool: str = ""
    """A small control for the strip under the dice."""
    side_button: str = ""
    """A button to the left of Roll."""
    ending: str = ""
    """Shown under the places when the game is over."""
    panel: str = ""
    """Anything else, such as a popover that the line opens."""


table_additions: list[Callable[[Game, tuple[int, ...]], Addition | None]] = []
"""Each is called with the game and the viewer's seats whenever a table is rendered."""

table_page_heads: list[str] = []
"""Templates for the head of a table's page: styles and scripts."""

table_page_parts: list[str] = []
"""Templates for a table's page, outside the fragment that is swapped."""

viewing_rules: list[Callable[[Game, Player | None], str | None]] = []
"""Each returns the reason why this visitor may not see the game, or None if they may."""
