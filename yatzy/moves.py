"""The moves, and what each does to a game."""

from dataclasses import dataclass, replace
from typing import assert_never

from yatzy.dice import DiceSource, Throw
from yatzy.errors import IllegalMove, NotYourTurn
from yatzy.game import ForfeitReason, Game, LastScore, Seat, Turn
from yatzy.position import Choice, Keep
from yatzy.rules import THROWS_PER_TURN
from yatzy.setup import Allowed
from yatzy.words import gettext_noop


@dataclass(frozen=True, slots=True)
class Roll:
    seat: int
    keep: tuple[int, ...] = ()
    """Positions, counted from 0."""
    salt: str = ""
    """Counts only on the seat's first throw, and not on shared dice."""


@dataclass(frozen=True, slots=True)
class Score:
    seat: int
    box: str


@dataclass(frozen=True, slots=True)
class TakeBack:
    seat: int


@dataclass(frozen=True, slots=True)
class ExtraRoll:
    seat: int


@dataclass(frozen=True, slots=True)
class Timeout:
    """The clock ran out: a bot finishes this turn."""

    seat: int


@dataclass(frozen=True, slots=True)
class Forfeit:
    """A bot takes the seat, which then places last."""

    seat: int
    reason: ForfeitReason = ForfeitReason.RESIGNED


@dataclass(frozen=True, slots=True)
class Reclaim:
    """A player who timed out takes the seat again."""

    seat: int


Move = Roll | Score | TakeBack | ExtraRoll | Timeout | Forfeit | Reclaim


def play(game: Game, move: Move, source: DiceSource) -> Game:
    """Return the game after the move, or raise `IllegalMove`."""
    if game.is_over:
        raise IllegalMove(gettext_noop("This game is over."))
    if not 0 <= move.seat < len(game.seats):
        raise IllegalMove(gettext_noop("This game has no such seat."))
    if isinstance(move, Roll | Score | ExtraRoll | Timeout) and move.seat != game.turn.seat:
        raise NotYourTurn(gettext_noop("It is not your turn."))
    match move:
        case Roll():
            return _roll(game, move, source)
        case Score():
            return _score(game, move)
        case TakeBack():
            return _take_back(game, move)
        case ExtraRoll():
            return _extra_roll(game)
        case Timeout():
            return _timeout(game)
        case Forfeit():
            return _forfeit(game, move)
        case Reclaim():
            return _reclaim(game, move)
        case _:
            assert_never(move)


def move_for(game: Game, choice: Choice) -> Roll | Score:
    """The move that carries out a choice for the seat whose turn it is."""
    turn = game.turn
    if isinstance(choice, Keep):
        return Roll(turn.seat, choice.positions(turn.dice, prefer=turn.kept))
    return Score(turn.seat, choice.box)


def _roll(game: Game, move: Roll, source: DiceSource) -> Game:
    turn, count = game.turn, game.rules.dice
    kept = tuple(sorted(set(move.keep)))
    if not turn.rolls_left:
        raise IllegalMove(gettext_noop("There are no throws left. Choose a box."))
    if kept and not turn.dice:
        raise IllegalMove(gettext_noop("There is nothing to keep before the first throw."))
    if len(kept) != len(move.keep) or not all(0 <= index < count for index in kept):
        raise IllegalMove(gettext_noop("Those are not dice on this table."))
    if len(kept) == count:
        raise IllegalMove(gettext_noop("Every die is kept. Let one go, or choose a box."))

    salt = _salt(game, move)
    throw = Throw(salt, turn.seat, game.mover.sheet.turns_played, turn.throws)
    thrown = iter(source(throw, count - len(kept)))
    dice = tuple(turn.dice[index] if index in kept else next(thrown) for index in range(count))
    turn = replace(
        turn, dice=dice, kept=kept, throws=turn.throws + 1, rolls_left=turn.rolls_left - 1
    )
    seats = _seats_with(game, turn.seat, replace(game.mover, salt=salt))
    return replace(game, seats=seats, turn=turn, last_score=None)


def _salt(game: Game, move: Roll) -> str:
    if game.setup.has_shared_dice:
        return ""
    if game.mover.salt is not None:
        return game.mover.salt
    if game.bot_to_move:
        # The server speaks for bots, so it must not be the one to choose their salt.
        return game.seats[game.first_seat].salt or ""
    return move.salt


def _score(game: Game, move: Score) -> Game:
    turn, before = game.turn, game.mover
    if not turn.dice:
        raise IllegalMove(gettext_noop("Roll the dice first."))
    after = replace(
        before,
        sheet=before.sheet.fill(move.box, turn.dice),
        saved_throws=game.position.throws_to_save,
        timeouts_in_a_row=before.timeouts_in_a_row if turn.timed_out else 0,
    )
    seats = _seats_with(game, turn.seat, after)
    following = (turn.seat + 1) % len(seats)
    return replace(
        game,
        seats=seats,
        turn=Turn(following, THROWS_PER_TURN + seats[following].saved_throws),
        last_score=LastScore(move.box, turn, before),
    )


def _take_back(game: Game, move: TakeBack) -> Game:
    if not game.setup.allows(Allowed.TAKE_BACK):
        raise IllegalMove(gettext_noop("A box can’t be taken back in an online game."))
    last = game.last_score
    if last is None or last.turn.seat != move.seat:
        raise IllegalMove(gettext_noop("A box can be taken back only until the next throw."))
    seats = _seats_with(game, move.seat, last.seat_before)
    return replace(game, seats=seats, turn=last.turn, last_score=None)


def _extra_roll(game: Game) -> Game:
    if not game.setup.allows(Allowed.EXTRA_ROLL):
        raise IllegalMove(
            gettext_noop(
                "The extra roll is only for games alone, against bots or around one device."
            )
        )
    if game.turn.rolls_left:
        raise IllegalMove(gettext_noop("An extra roll is for a turn with no throws left."))
    if game.turn.extra_roll:
        raise IllegalMove(gettext_noop("This turn has had its extra roll."))
    return replace(game, turn=replace(game.turn, rolls_left=1, extra_roll=True))


def _timeout(game: Game) -> Game:
    if game.bot_to_move:
        raise IllegalMove(gettext_noop("A bot is already playing this turn."))
    seat = replace(game.mover, timeouts_in_a_row=game.mover.timeouts_in_a_row + 1)
    seats = _seats_with(game, game.turn.seat, seat)
    return replace(game, seats=seats, turn=replace(game.turn, timed_out=True))


def _forfeit(game: Game, move: Forfeit) -> Game:
    seat = game.seats[move.seat]
    if seat.is_bot or seat.forfeit:
        raise IllegalMove(gettext_noop("A bot already has that seat."))
    seats = _seats_with(game, move.seat, replace(seat, forfeit=move.reason))
    return replace(game, seats=seats, last_score=None)


def _reclaim(game: Game, move: Reclaim) -> Game:
    if not game.setup.allows(Allowed.RECLAIM):
        raise IllegalMove(
            gettext_noop("A seat can be taken again only among friends, after running out of time.")
        )
    seat = game.seats[move.seat]
    if seat.forfeit is not ForfeitReason.TIMED_OUT:
        raise IllegalMove(gettext_noop("Only a seat that was lost to the clock can be taken back."))
    seats = _seats_with(game, move.seat, replace(seat, forfeit=None, timeouts_in_a_row=0))
    return replace(game, seats=seats, last_score=None)


def _seats_with(game: Game, index: int, seat: Seat) -> tuple[Seat, ...]:
    return (*game.seats[:index], seat, *game.seats[index + 1 :])
