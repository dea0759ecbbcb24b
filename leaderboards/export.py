"""This app's part of a member's download."""

from typing import Any

from accounts.models import Player
from leaderboards.models import Bar, Void


def statistics_of(player: Player) -> dict[str, Any]:
    matches = player.rated_seats.order_by("finished_at", "game")
    return {
        "tallies": [
            {"rules": tally.rules_key, "mode": tally.mode, **tally.figures}
            for tally in player.tallies.order_by("rules_key", "mode")
        ],
        "boards": list(player.standings.order_by("board").values("board", "value", "game")),
        "ratings": list(matches.values("game", "mu", "sigma")),
        "voided_games": list(
            Void.objects.filter(game__results__player=player).values("game", "reason")
        ),
        "barred_because": Bar.objects.filter(player=player)
        .values_list("reason", flat=True)
        .first(),
    }
