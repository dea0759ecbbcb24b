"""What only a table's whole page needs: how it keeps current without JavaScript."""

from typing import Any

from games.models import Game, Status
from games.selectors import is_turn_of

WATCHING_SECONDS = 2
CHOOSING_SECONDS = 10
"""A reload loses the focus and whatever was being chosen."""


def page_context(game: Game, seats: tuple[int, ...], *, is_unattended: bool) -> dict[str, Any]:
    url, seconds = game.get_absolute_url(), _seconds_to_reload(game, seats)
    # A page that reloads itself can't tell whether anyone is looking, so the player must say so.
    if game.awaited or (game.has_short_clock and game.status == Status.WAITING):
        url += "?unattended"
    return {
        "reload": f"{seconds};url={url}" if seconds else "",
        "asks_if_here": is_unattended and bool(set(seats) & set(game.awaited)),
    }


def _seconds_to_reload(game: Game, seats: tuple[int, ...]) -> int | None:
    if game.status == Status.WAITING:
        return CHOOSING_SECONDS if seats else None
    if game.is_over:
        has_asked = any(game.seating[seat].wants_rematch for seat in seats)
        return WATCHING_SECONDS if has_asked and not game.rematch_id else None
    if is_turn_of(game, seats):
        return CHOOSING_SECONDS if game.awaited else None
    return WATCHING_SECONDS
