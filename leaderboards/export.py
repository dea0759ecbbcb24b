"""This app's part of a member's download."""

from typing import Any

from accounts.models import Player
from rulings.selectors import bar_of, voids_of


def statistics_of(player: Player) -> dict[str, Any]:
    matches = player.rated_seats.order_by("finished_at", "game")
    voids, bar = voids_of(player.seats.values("game")), bar_of(player)
    return {
        "tallies": [
            {"rules": tally.rules_key, "mode": tally.mode, **tally.figures}
            for tally in player.tallies.order_by("rules_key", "mode")
        ],
        "boards": list(player.standings.order_by("board").values("board", "value", "game")),
        "ratings": list(matches.values("game", "mu", "sigma")),
        "voided_games": [{"game": game, "reason": void.reason} for game, void in voids.items()],
        "barred_because": bar.reason if bar else None,
    }
