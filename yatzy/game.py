"""The whole state of a game. It never changes: `yatzy.moves.play` returns the next one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from yatzy.boxes import Dice
from yatzy.places import places_of
from yatzy.position import Position
from yatzy.rules import THROWS_PER_TURN, Rules
from yatzy.setup import Setup
from yatzy.sheet import Sheet

MAX_SEATS = 6


class ForfeitReason(StrEnum):
    RESIGNED = "resigned"
    TIMED_OUT = "timed_out"


@dataclass(frozen=True, slots=True)
class Seat:
    sheet: Sheet
    is_bot: bool = False
    salt: str | None = None
    """None until the seat's first throw."""
    saved_throws: int = 0
    """What the seat's last turn left over."""
    timeouts_in_a_row: int = 0
    forfeit: ForfeitReason | None = None


@dataclass(frozen=True, slots=True)
class Turn:
    seat: int
    rolls_left: int
    dice: Dice = ()
    kept: tuple[int, ...] = ()
    """The positions that were kept for the latest throw."""
    throws: int = 0
    extra_roll: bool = False
    timed_out: bool = False

    @property
    def own_rolls_left(self) -> int:
        """Those that were not saved earlier. They are spent first."""
        return min(self.rolls_left, max(THROWS_PER_TURN - self.throws, int(self.extra_roll)))


@dataclass(frozen=True, slots=True)
class LastScore:
    """The box just filled, with all that taking it back restores."""

    box: str
    turn: Turn
    seat_before: Seat


@dataclass(frozen=True, slots=True)
class Game:
    rules: Rules
    seats: tuple[Seat, ...]
    turn: Turn
    first_seat: int = 0
    last_score: LastScore | None = None
    """Forgotten when the next die is thrown."""
    setup: Setup = field(default=None, compare=False)  # type: ignore[assignment]
    """Left out, it is these rules from an empty sheet, with every move allowed."""

    def __post_init__(self) -> None:
        if self.setup is None:
            object.__setattr__(self, "setup", Setup(self.rules))
        elif self.setup.rules is not self.rules:
            object.__setattr__(self, "setup", replace(self.setup, rules=self.rules))

    @classmethod
    def start(cls, setup: Setup, bots: Sequence[bool] = (False,), first_seat: int = 0) -> Self:
        """Start a game with a seat for each item of `bots`: True seats a bot, False a person."""
        seats = tuple(Seat(setup.opening_sheet, is_bot) for is_bot in bots)
        return cls(setup.rules, seats, Turn(first_seat, THROWS_PER_TURN), first_seat, setup=setup)

    @classmethod
    def new(cls, rules: Rules, bots: Sequence[bool] = (False,), first_seat: int = 0) -> Self:
        return cls.start(Setup(rules), bots, first_seat)

    @property
    def mover(self) -> Seat:
        return self.seats[self.turn.seat]

    @property
    def position(self) -> Position:
        turn = self.turn
        return Position(self.mover.sheet, turn.dice, turn.rolls_left, turn.extra_roll)

    @property
    def is_finished(self) -> bool:
        return all(seat.sheet.is_full for seat in self.seats)

    @property
    def is_abandoned(self) -> bool:
        """Every person has forfeited."""
        people = [seat for seat in self.seats if not seat.is_bot]
        return bool(people) and all(seat.forfeit for seat in people)

    @property
    def is_over(self) -> bool:
        return self.is_finished or self.is_abandoned

    @property
    def stand_in_to_move(self) -> bool:
        """A bot must move in a person's seat."""
        return self.turn.timed_out or self.mover.forfeit is not None

    @property
    def bot_to_move(self) -> bool:
        return (self.mover.is_bot or self.stand_in_to_move) and not self.is_over

    @property
    def places(self) -> tuple[int | None, ...]:
        """By seat, once finished. Equal totals share a place, and forfeits come last."""
        if not self.is_finished:
            return (None,) * len(self.seats)
        return places_of([(seat.forfeit is None, seat.sheet.total) for seat in self.seats])
