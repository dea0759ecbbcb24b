"""Playing a record again, and checking everything that it claims."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from yatzy.boxes import FACES, Dice
from yatzy.dice import SALT_PATTERN, SECRET_BYTES, DiceSource, Throw, commitment, dice_from
from yatzy.errors import BadRecord, YatzyError
from yatzy.game import Game
from yatzy.moves import Move, Roll, play
from yatzy.record import (
    field,
    malformed,
    most_seats,
    numbers,
    optional_field,
    read_entry,
    read_setup,
    write_entry,
)
from yatzy.words import gettext_noop


class Step(NamedTuple):
    before: Game
    move: Move
    after: Game


def replay(record: object) -> Game:
    """Return the game that a record leads to, or raise `BadRecord` at the first falsehood.

    Without the secret the dice are taken on trust, and all else is still checked.
    """
    game = _start(record)
    for step in steps(record):
        game = step.after
    _check_outcome(record, game)
    return game


def steps(record: object) -> Iterator[Step]:
    game, secret = _start(record), _secret(record)
    for number, entry in enumerate(field(record, "moves", list), start=1):
        try:
            step = _step(game, entry, field(record, "seats", list), secret)
        except YatzyError as error:
            problem = gettext_noop("Move %(number)d: %(reason)s")
            raise BadRecord(problem, number=number, reason=error) from error
        yield step
        game = step.after


def _start(record: object) -> Game:
    setup = read_setup(record)
    seats = field(record, "seats", list)
    if not 1 <= len(seats) <= most_seats(record):
        raise malformed("seats")
    bots = [optional_field(seat, "bot", str) is not None for seat in seats]
    return Game.start(setup, bots, _first_seat(record, len(seats)))


def _first_seat(record: object, seat_count: int) -> int:
    turn_takers = (
        field(entry, "seat", int)
        for entry in field(record, "moves", list)
        if field(entry, "type", str) in ("roll", "timeout")
    )
    first = next(turn_takers, optional_field(record, "to_move", int) or 0)
    if not 0 <= first < seat_count:
        raise malformed("seat")
    return first


def _secret(record: object) -> bytes | None:
    text = optional_field(record, "secret", str)
    if text is None:
        return None
    if not re.fullmatch(f"[0-9a-fA-F]{{{SECRET_BYTES * 2}}}", text):
        raise malformed("secret")
    secret = bytes.fromhex(text)
    if commitment(secret) != field(record, "commitment", str).lower():
        raise BadRecord(gettext_noop("The secret does not match the commitment."))
    return secret


def _step(game: Game, entry: Any, seats: list[object], secret: bytes | None) -> Step:
    move = read_entry(entry)
    if isinstance(move, Roll):
        move = replace(move, salt=_salt(seats[game.turn.seat]))
    after = play(game, move, dice_from(secret) if secret else _dice_as_recorded(entry))
    truth = write_entry(game, move, after)
    for name in ("dice", "points", "by"):
        _require_equal(name, entry.get(name), truth.get(name))
    return Step(game, move, after)


def _salt(seat: object) -> str:
    salt = optional_field(seat, "salt", str) or ""
    if not re.fullmatch(SALT_PATTERN, salt):
        raise malformed("salt")
    return salt


def _dice_as_recorded(entry: object) -> DiceSource:
    def source(throw: Throw, count: int) -> Dice:
        kept = numbers(entry, "keep")
        dice = tuple(die for index, die in enumerate(numbers(entry, "dice")) if index not in kept)
        if len(dice) != count or not set(dice) <= set(FACES):
            raise malformed("dice")
        return dice

    return source


def _check_outcome(record: object, game: Game) -> None:
    for index, claims in enumerate(field(record, "seats", list)):
        seat = game.seats[index]
        truth = {"sheet": seat.sheet.filled, "total": seat.sheet.total, "place": game.places[index]}
        for name, value in truth.items():
            _require_equal(f"seats[{index}].{name}", claims.get(name), value)
        if seat.salt is not None:
            _require_equal(f"seats[{index}].salt", _salt(claims), seat.salt)
    status = field(record, "status", str)
    if (status == "finished") != game.is_finished:
        problem = gettext_noop('The record says "%(status)s", but its moves say otherwise.')
        raise BadRecord(problem, status=ascii(status[:20])[1:-1])


def _require_equal(name: str, claimed: object, true: object) -> None:
    if claimed != true:
        problem = gettext_noop('"%(name)s" is %(claimed).300s in the record, but must be %(true)s.')
        raise BadRecord(problem, name=name, claimed=repr(claimed), true=repr(true))
