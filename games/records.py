"""A stored game as its public record."""

from datetime import UTC, datetime
from typing import Any

from games.models import Game, Status
from yatzy.record import write_setup


def record_of(game: Game) -> dict[str, Any]:
    state, playing = game.state, game.status == Status.PLAYING
    levels = [seat.bot for seat in game.seating if seat.bot]
    return write_setup(game.setup, game.seat_count, game.mode, levels) | {
        "id": game.id,
        "mode": str(game.mode),
        "version": game.version,
        "status": game.status,
        "pace": game.pace or None,
        "seat_count": game.seat_count,
        "to_move": state.turn.seat if playing else None,
        "dice": list(state.turn.dice) if playing else [],
        "rolls_left": state.turn.rolls_left if playing else 0,
        "seats": [
            {
                "name": seat.recorded_name,
                "bot": seat.bot or None,
                "salt": played.salt or "",
                "assisted": seat.assisted,
                "sheet": played.sheet.filled,
                "extra_yatzys": played.sheet.extra_yatzys,
                "total": played.sheet.total,
                "place": place,
            }
            for seat, played, place in zip(game.seating, state.seats, state.places, strict=True)
        ],
        "moves": game.entries,
        "started_at": _timestamp(game.started_at),
        "finished_at": _timestamp(game.finished_at),
        "commitment": game.commitment,
        "secret": game.shown_secret,
    }


def _timestamp(moment: datetime | None) -> str | None:
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ") if moment else None
