from random import Random

import pytest

from yatzy import bots
from yatzy.dice import dice_from
from yatzy.errors import IllegalMove
from yatzy.game import Game
from yatzy.moves import Score, move_for, play
from yatzy.pad import Pad
from yatzy.pad_scores import joker_throws, plain_scores
from yatzy.rules import CLASSIC, FORCED_CLASSIC, MAXI, RULES, SCANDINAVIAN
from yatzy.sheet import Sheet

FOURS = (4, 4, 4, 4, 4)


def pad_with(rules, **points):
    pad = Pad(rules, 1)
    for box, score in points.items():
        pad = pad.write_points(0, box, score)
    return pad


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
@pytest.mark.parametrize("loaded", [False, True], ids=["fair", "many Yatzys"])
def test_it_agrees_with_the_engine_by_dice_and_by_picks(rules, loaded):
    random = Random(rules.key)

    def loaded_dice(throw, count):
        return tuple(random.choices((6, 2), (9, 1), k=count))

    source = loaded_dice if loaded else dice_from(random.randbytes(32))
    game, by_dice, by_picks = Game.new(rules, [False] * 3), Pad(rules, 3), Pad(rules, 3)
    while not game.is_over:
        turn, sheet = game.turn, game.mover.sheet
        move = move_for(game, bots.choose("easy", game.position))
        game = play(game, move, source)
        if isinstance(move, Score):
            assert by_dice.next_player == turn.seat
            by_dice = by_dice.write_dice(turn.seat, move.box, turn.dice, turn.throws)
            if sheet.is_joker(turn.dice):
                assert turn.dice in joker_throws(sheet, rules.box(move.box))
                by_picks = by_picks.write_dice(turn.seat, move.box, turn.dice, turn.throws)
            else:
                points = sheet.options(turn.dice)[move.box]
                by_picks = by_picks.write_points(turn.seat, move.box, points, turn.throws)
            assert by_dice.sheets == tuple(seat.sheet for seat in game.seats)
            assert by_dice.saved_throws(turn.seat) == game.seats[turn.seat].saved_throws
    assert by_picks == by_dice
    assert by_dice.is_finished
    assert by_dice.places == game.places
    if loaded and rules is CLASSIC:
        assert any(sheet.extra_yatzys for sheet in by_dice.sheets)


@pytest.mark.parametrize(
    ("rules", "box", "points", "scores"),
    [
        (CLASSIC, "twos", 7, "0, 2, 4, 6, 8, 10"),
        (CLASSIC, "chance", 0, "5–30"),
        (CLASSIC, "full_house", 22, "0, 25"),
        (SCANDINAVIAN, "full_house", 10, "0, 7–9, 11–24, 26–28"),
        (MAXI, "castle", 36, "0, 9, 12, 15, 18, 21, 24, 27, 30, 33"),
    ],
)
def test_an_impossible_score_is_refused_with_the_possible_ones(rules, box, points, scores):
    with pytest.raises(IllegalMove, match=f"No dice give {points} .* It can hold {scores}.$"):
        Pad(rules, 1).write_points(0, box, points)


def test_a_score_that_only_a_joker_gives_is_one():
    pad = pad_with(CLASSIC, yatzy=50)
    assert list(plain_scores(pad.sheets[0], CLASSIC.box("fours"))) == [0, 4, 8, 12, 16]
    assert pad.write_points(0, "fours", 20).sheets[0].total == 170
    with pytest.raises(IllegalMove, match="its own top box"):
        pad.write_points(0, "chance", 30)


def test_the_hundreds_follow_a_corrected_yatzy_box():
    pad = pad_with(CLASSIC, fours=8, yatzy=50).write_dice(0, "large_straight", FOURS)
    assert pad.sheets[0].total == 198
    crossed_out = pad.write_points(0, "yatzy", 0)
    assert crossed_out.sheets[0].total == 48
    assert crossed_out.write_points(0, "yatzy", 50) == pad
    assert pad.write_points(0, "large_straight", 40).sheets[0].total == 98
    with pytest.raises(IllegalMove, match="Jokers rest on this box"):
        pad.erase(0, "yatzy")


def test_a_correction_is_judged_by_the_sheet_of_its_own_turn():
    pad = pad_with(CLASSIC, fours=8, yatzy=50).write_dice(0, "fours", FOURS)
    assert pad.sheets[0] == Sheet.of(CLASSIC, {"fours": 20, "yatzy": 50})


def test_the_bonus_follows_a_correction():
    pad = pad_with(SCANDINAVIAN, sixes=30, fives=25, fours=8)
    assert pad.sheets[0].total == 113
    assert pad.write_points(0, "fours", 4).sheets[0].total == 59


def test_a_forced_sheet_is_filled_in_order_but_corrected_anywhere():
    pad = pad_with(FORCED_CLASSIC, ones=1, twos=4)
    with pytest.raises(IllegalMove, match="filled in order"):
        pad.write_points(0, "fours", 8)
    with pytest.raises(IllegalMove, match="only the latest box"):
        pad.erase(0, "ones")
    assert pad.write_points(0, "ones", 3).erase(0, "twos").sheets[0].filled == {"ones": 3}


def test_saved_throws_are_counted_and_follow_a_correction():
    pad = Pad(MAXI, 1).write_points(0, "ones", 3, throws=1)
    assert pad.saved_throws(0) == 2
    with pytest.raises(IllegalMove, match="1 to 5 throws"):
        pad.write_points(0, "twos", 4, throws=6)
    pad = pad.write_points(0, "twos", 4, throws=4)
    assert pad.saved_throws(0) == 1
    assert pad.write_points(0, "ones", 3, throws=3).saved_throws(0) == 0
    assert Pad(CLASSIC, 1).write_points(0, "ones", 3, throws=1).saved_throws(0) == 0


def test_anyone_may_begin_and_an_emptied_box_gives_the_turn_back():
    pad = Pad(CLASSIC, 3).write_points(1, "ones", 1)
    assert pad.next_player == 2
    pad = pad.write_points(2, "ones", 1).write_points(0, "ones", 1).write_points(1, "twos", 2)
    assert pad.erase(0, "ones").next_player == 0
