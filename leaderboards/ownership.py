"""What becomes of a player's figures when they change, merge or go, and their download."""

from typing import Any

from accounts.models import Player
from leaderboards import boards
from leaderboards.models import Encounter
from leaderboards.services import ratings, standings, titles
from rulings.selectors import bar_of, voids_of


def lock(player: Player, heir: Player | None) -> None:
    standings.become_sole_writer()


def update(player: Player, former_name: str) -> None:
    """Signing up, a bar and privacy decide who is listed. A new name needs nothing."""
    if not former_name:
        standings.refresh(player.pk)


def leave(player: Player, heir: Player | None) -> None:
    """What is not handed on goes with the player. The caller holds `lock`."""
    if heir is None:
        ratings.freeze(player)
        titles.keep_places(player)
        standings.remove(player.standings.all())
        return
    # Where both sat at one table, the heir keeps only their own seat's result.
    shared = list(player.seats.filter(game__seats__player=heir).values_list("game", flat=True))
    player.results.exclude(game__in=shared).update(player=heir)
    player.encounters.exclude(game__in=shared).update(player=heir)
    Encounter.objects.filter(opponent=player).exclude(game__in=shared).update(opponent=heir)


def add_up(player: Player, heir: Player | None) -> None:
    """Once the heir has the seats and the attempts too, which means and streaks are read from."""
    if heir:
        standings.refresh(heir.pk)


def export(player: Player) -> dict[str, Any]:
    matches = player.rated_seats.order_by("finished_at", "game")
    voids, bar = voids_of(player.seats.values("game")), bar_of(player)
    rows = player.standings.order_by("board").values("board", "value", "game")
    titles_won = player.titles.select_related("final").order_by("final__first", "final__span")
    return {
        "tallies": [
            {"rules": tally.rules_key, "mode": tally.mode, **tally.figures}
            | ({"variant": tally.variant} if tally.variant else {})
            for tally in player.tallies.order_by("rules_key", "variant", "mode")
        ],
        "boards": list(rows.exclude(board__startswith=boards.RECENT)),
        "recent_boards": list(rows.filter(board__startswith=boards.RECENT)),
        "titles": [{"season": won.final.season.key, "points": won.points} for won in titles_won],
        "ratings": list(matches.values("game", "mu", "sigma")),
        "voided_games": [{"game": game, "reason": void.reason} for game, void in voids.items()],
        "barred_because": bar.reason if bar else None,
    }
