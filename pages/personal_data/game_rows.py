"""A member's games as a table: a row for each seat that they held."""

from collections.abc import Iterator

from accounts.models import Player
from accounts.spreadsheets import Row
from games.outcomes import End, how_it_ended
from pages.personal_data.history import games_of

HEADER = (
    "id",
    "started_at",
    "finished_at",
    "rules",
    "mode",
    "status",
    "name",
    "total",
    "place",
    "forfeited",
    "assisted",
    "rated",
    "opponents",
    "best_opponent_total",
    "link",
    "voided",
    "cut_off",
    "daily_date",
)


def rows(player: Player, site_url: str) -> Iterator[Row]:
    for game in games_of(player):
        played = game.state.seats
        for index in game.seats_of(player):
            seat = game.seating[index]
            others = [other for other in game.seating if other is not seat]
            yield (
                game.id,
                game.started_at,
                game.finished_at,
                game.rules_key,
                game.mode,
                game.status,
                seat.recorded_name,
                played[index].sheet.total,
                seat.place,
                played[index].forfeit is not None,
                seat.assisted,
                game.rated,
                ", ".join(other.recorded_name for other in others),
                max((played[other.index].sheet.total for other in others), default=None),
                site_url + game.get_absolute_url(),
                game.is_void,
                how_it_ended(game) == End.DAY_CLOSED,
                game.daily_date,
            )
