from dataclasses import replace

import pytest

from yatzy.dice import dice_from
from yatzy.errors import IllegalMove, NotYourTurn
from yatzy.game import ForfeitReason, Game
from yatzy.moves import ExtraRoll, Forfeit, Reclaim, Roll, Score, TakeBack, Timeout, play
from yatzy.rules import CLASSIC, MAXI
from yatzy.sheet import Sheet

SOURCE = dice_from(bytes(range(32)))
TWO = Game.new(CLASSIC, [False, False])


def after(game, *moves, source=SOURCE):
    for move in moves:
        game = play(game, move, source)
    return game


def test_a_throw_fills_the_positions_that_were_not_kept_from_left_to_right():
    throws = iter([(1, 2, 3, 4, 5), (6, 5, 4), (1,)])
    moves = Roll(0), Roll(0, (3, 0)), Roll(0, (1, 2, 3, 4))
    turn = after(TWO, *moves, source=lambda throw, count: next(throws)).turn
    assert (turn.dice, turn.rolls_left) == ((1, 6, 5, 4, 4), 0)


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ([Score(0, "chance")], "Roll the dice first"),
        ([Roll(0, (1,))], "nothing to keep"),
        ([Roll(0), Roll(0, (0, 1, 2, 3, 4))], "Every die is kept"),
        ([Roll(0), Roll(0, (5,))], "not dice on this table"),
        ([Roll(0), Roll(0, (1, 1))], "not dice on this table"),
        ([Roll(0)] * 4, "no throws left"),
        ([Roll(0), Score(0, "tower")], "no such box"),
        ([Roll(2)], "no such seat"),
        (
            [Roll(0), Score(0, "ones"), Roll(1), Score(1, "ones"), Roll(0), Score(0, "ones")],
            "filled",
        ),
        ([Roll(0), Score(0, "ones"), Roll(1), TakeBack(0)], "until the next throw"),
        ([Roll(0), Score(0, "ones"), TakeBack(1)], "until the next throw"),
        ([Roll(0), ExtraRoll(0)], "no throws left"),
        ([*[Roll(0)] * 3, ExtraRoll(0), Roll(0), ExtraRoll(0)], "has had its extra roll"),
        ([Timeout(0), Timeout(0)], "already playing"),
        ([Forfeit(0), Reclaim(0)], "lost to the clock"),
        ([Forfeit(0), Forfeit(1), Roll(0)], "over"),
    ],
)
def test_illegal_moves_say_why(moves, words):
    game = after(TWO, *moves[:-1])
    with pytest.raises(IllegalMove, match=words):
        after(game, moves[-1])


def test_moving_out_of_turn_has_its_own_error():
    with pytest.raises(NotYourTurn):
        after(TWO, Roll(1))


def test_maxi_saves_unused_throws_for_the_same_player():
    game = after(Game.new(MAXI, [False, False]), Roll(0), Score(0, "ones"))
    assert game.turn.rolls_left == 3
    game = after(game, Roll(1), Roll(1), Score(1, "ones"))
    assert game.turn.rolls_left == 5
    assert after(game, Roll(0), Score(0, "twos")).seats[0].saved_throws == 4


def test_other_sheets_save_nothing():
    assert after(Game.new(CLASSIC), Roll(0), Score(0, "ones")).turn.rolls_left == 3


def test_maxi_cannot_save_an_extra_roll():
    game = after(Game.new(MAXI), *[Roll(0)] * 3, ExtraRoll(0))
    assert game.turn.rolls_left == 1
    assert after(game, Score(0, "ones")).turn.rolls_left == 3


@pytest.mark.parametrize("rules", [CLASSIC, MAXI])
def test_taking_back_restores_everything(rules):
    before = after(Game.new(rules, [False, True]), Roll(0), Roll(0, (1,)))
    assert after(before, Score(0, "chance"), TakeBack(0)) == before


def test_a_seat_keeps_its_first_salt_and_a_bot_takes_the_opening_one():
    game = Game.new(CLASSIC, [False, False, True, False], first_seat=1)
    game = after(game, Roll(1, salt="first"), Roll(1, salt="late"), Score(1, "ones"))
    game = after(game, Roll(2, salt="server"), Score(2, "ones"))
    game = after(game, Timeout(3), Roll(3, salt="server"), Score(3, "ones"), Roll(0))
    assert [seat.salt for seat in game.seats] == ["", "first", "first", "first"]


def test_only_a_turn_played_in_person_ends_a_run_of_timeouts():
    game = after(Game.new(CLASSIC), Timeout(0), Roll(0), Score(0, "ones"))
    assert (game.mover.timeouts_in_a_row, game.bot_to_move) == (1, False)
    assert after(game, Roll(0), Score(0, "twos")).mover.timeouts_in_a_row == 0


def test_a_seat_lost_to_the_clock_can_be_reclaimed():
    game = after(TWO, Forfeit(0, ForfeitReason.TIMED_OUT))
    assert game.bot_to_move
    assert after(game, Reclaim(0)) == TWO


def finished_with(*totals, forfeits=()):
    game = Game.new(CLASSIC, [False] * len(totals))
    zeros = dict.fromkeys(CLASSIC.box_index, 0)
    seats = tuple(
        replace(
            seat,
            sheet=Sheet.of(CLASSIC, zeros | {"chance": total}),
            forfeit=ForfeitReason.RESIGNED if index in forfeits else None,
        )
        for index, (seat, total) in enumerate(zip(game.seats, totals, strict=True))
    )
    return replace(game, seats=seats)


def test_places():
    assert finished_with(240, 200, 240).places == (1, 3, 1)
    assert finished_with(300, 100, 200, 90, forfeits=(0, 2)).places == (3, 1, 4, 2)
    assert finished_with(5).places == (1,)
    assert TWO.places == (None, None)
