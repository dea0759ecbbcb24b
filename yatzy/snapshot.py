"""A game's state as plain JSON data, for storing. Stored snapshots must stay readable."""

from dataclasses import fields
from typing import Any

from yatzy.errors import BadSetup
from yatzy.game import ForfeitReason, Game, LastScore, Seat, Turn
from yatzy.rules import Rules
from yatzy.setup import Setup
from yatzy.sheet import Sheet

Snapshot = dict[str, Any]


def dump(game: Game) -> Snapshot:
    """Rules that can't be written as house rules are only named: `load` then needs the setup."""
    last = game.last_score
    try:
        sheet = game.setup.sheet_json()
    except BadSetup:
        sheet = {"rules": game.rules.key}
    return sheet | {
        "seats": [_dump_seat(seat) for seat in game.seats],
        "turn": _dump_turn(game.turn),
        "first_seat": game.first_seat,
        "last_score": last
        and {
            "box": last.box,
            "turn": _dump_turn(last.turn),
            "seat_before": _dump_seat(last.seat_before),
        },
    }


def load(snapshot: Snapshot, setup: Setup | None = None) -> Game:
    """A snapshot knows its rules and opening. Only `setup` can say what the game allows."""
    setup = setup or Setup.from_sheet_json(snapshot)
    rules, last = setup.rules, snapshot["last_score"]
    return Game(
        setup=setup,
        rules=rules,
        seats=tuple(_load_seat(rules, seat) for seat in snapshot["seats"]),
        turn=_load_turn(snapshot["turn"]),
        first_seat=snapshot["first_seat"],
        last_score=last
        and LastScore(
            last["box"], _load_turn(last["turn"]), _load_seat(rules, last["seat_before"])
        ),
    )


def _dump_seat(seat: Seat) -> Snapshot:
    return {
        "sheet": seat.sheet.filled,
        "extra_yatzys": seat.sheet.extra_yatzys,
        "is_bot": seat.is_bot,
        "salt": seat.salt,
        "saved_throws": seat.saved_throws,
        "timeouts_in_a_row": seat.timeouts_in_a_row,
        "forfeit": seat.forfeit and seat.forfeit.value,
    }


def _load_seat(rules: Rules, seat: Snapshot) -> Seat:
    return Seat(
        sheet=Sheet.of(rules, seat["sheet"], seat["extra_yatzys"]),
        is_bot=seat["is_bot"],
        salt=seat["salt"],
        saved_throws=seat["saved_throws"],
        timeouts_in_a_row=seat["timeouts_in_a_row"],
        forfeit=seat["forfeit"] and ForfeitReason(seat["forfeit"]),
    )


def _dump_turn(turn: Turn) -> Snapshot:
    values = {field.name: getattr(turn, field.name) for field in fields(turn)}
    return values | {"dice": list(turn.dice), "kept": list(turn.kept)}


def _load_turn(turn: Snapshot) -> Turn:
    values: Snapshot = turn | {"dice": tuple(turn["dice"]), "kept": tuple(turn["kept"])}
    return Turn(**values)
