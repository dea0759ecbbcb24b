"""A game's public record: how a move is written in it, and how it is read again."""

from collections.abc import Collection
from typing import Any, TypeVar

from yatzy.errors import BadRecord, BadSetup
from yatzy.game import MAX_SEATS, ForfeitReason, Game
from yatzy.house import rules_of
from yatzy.moves import ExtraRoll, Forfeit, Move, Reclaim, Roll, Score, TakeBack, Timeout
from yatzy.rules import RULES
from yatzy.setup import PRESETS, Setup, setup_for
from yatzy.words import gettext_noop

FORMAT = 1
"""For every game that the first release could play."""
NEWEST_FORMAT = 2
"""For any other, so that an older reader refuses the record instead of misreading it."""
_IMPLAUSIBLE_FORMAT = 1000
_MOST_SEATS_IN_FORMAT_1 = 4
_MODES_IN_FORMAT_1 = ("solo", "bots", "local", "online", "quick", "daily", "archive")
_LEVELS_IN_FORMAT_1 = {"easy", "medium", "hard"}

Entry = dict[str, Any]
T = TypeVar("T")

MOVE_TYPES: dict[str, type[Move]] = {
    "roll": Roll,
    "score": Score,
    "take_back": TakeBack,
    "extra_roll": ExtraRoll,
    "timeout": Timeout,
    "forfeit": Forfeit,
    "reclaim": Reclaim,
}
_TYPE_NAMES = {move_type: name for name, move_type in MOVE_TYPES.items()}


def write_setup(
    setup: Setup, seat_count: int = 1, mode: str = "solo", levels: Collection[str] = ()
) -> dict[str, Any]:
    """The fields that say what was played. The record's `mode` says what was allowed."""
    is_old = setup.is_standard and seat_count <= _MOST_SEATS_IN_FORMAT_1
    is_old = is_old and mode in _MODES_IN_FORMAT_1 and _LEVELS_IN_FORMAT_1.issuperset(levels)
    return {"format": FORMAT if is_old else NEWEST_FORMAT} | setup.sheet_json()


def read_setup(record: object) -> Setup:
    """A record that names no known mode may hold any move."""
    if (version := field(record, "format", int)) not in (FORMAT, NEWEST_FORMAT):
        if not 0 < version < _IMPLAUSIBLE_FORMAT:
            raise malformed("format")
        problem = gettext_noop(
            "This record has format %(found)d, but the newest known is %(known)d."
        )
        raise BadRecord(problem, found=version, known=NEWEST_FORMAT)
    if (key := field(record, "rules", str)) not in RULES:
        raise malformed("rules")
    house = optional_field(record, "house", str) or ""
    opening = optional_field(record, "opening", dict) or {}
    if version == FORMAT and (house or opening):
        raise malformed("format")
    mode = optional_field(record, "mode", str)
    try:
        rules = rules_of(key, house)
        if mode in PRESETS:
            return setup_for(mode, rules, opening)
        return Setup(rules, tuple(opening.items()))
    except BadSetup as error:
        raise BadRecord(error.template, **error.values) from error


def most_seats(record: object) -> int:
    return _MOST_SEATS_IN_FORMAT_1 if field(record, "format", int) == FORMAT else MAX_SEATS


def write_entry(before: Game, move: Move, after: Game) -> Entry:
    entry: Entry = {"seat": move.seat, "type": _TYPE_NAMES[type(move)]}
    match move:
        case Roll():
            entry |= {"keep": list(after.turn.kept), "dice": list(after.turn.dice)}
        case Score():
            entry |= {"box": move.box, "points": after.seats[move.seat].sheet[move.box]}
        case Forfeit():
            entry["reason"] = move.reason.value
    if isinstance(move, Roll | Score) and before.stand_in_to_move:
        entry["by"] = "bot"
    return entry


def read_entry(entry: object) -> Move:
    """The move that an entry describes. A roll comes without its salt, which the seat holds."""
    seat, name = field(entry, "seat", int), field(entry, "type", str)
    if name == "roll":
        return Roll(seat, numbers(entry, "keep"))
    if name == "score":
        return Score(seat, field(entry, "box", str))
    if name == "forfeit":
        timed_out = optional_field(entry, "reason", str) == ForfeitReason.TIMED_OUT
        return Forfeit(seat, ForfeitReason.TIMED_OUT if timed_out else ForfeitReason.RESIGNED)
    if name in ("take_back", "extra_roll", "timeout", "reclaim"):
        return MOVE_TYPES[name](seat)  # type: ignore[call-arg]
    raise malformed("type")


def field(data: object, name: str, kind: type[T]) -> T:
    value = optional_field(data, name, kind)
    if value is None:
        raise malformed(name)
    return value


def optional_field(data: object, name: str, kind: type[T]) -> T | None:
    if not isinstance(data, dict):
        raise malformed(name)
    value = data.get(name)
    # An exact match, because JSON's true is an int to isinstance.
    if value is None or type(value) is kind:
        return value
    raise malformed(name)


def numbers(data: object, name: str) -> tuple[int, ...]:
    values = field(data, name, list)
    if any(type(value) is not int for value in values):
        raise malformed(name)
    return tuple(values)


def malformed(name: str) -> BadRecord:
    return BadRecord(gettext_noop('The field "%(name)s" is missing or malformed.'), name=name)
