import json
from collections import Counter

import pytest

from daily.sprints import leaving_open
from tests.puzzles.support import finds_in_game
from yatzy import puzzles
from yatzy.position import Fill, Keep, Position
from yatzy.review.habits import Habit, habit_behind
from yatzy.rules import CLASSIC, FORCED_CLASSIC, RULES, SCANDINAVIAN
from yatzy.sheet import Sheet
from yatzy.solver import advise


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_one_move_is_clearly_best_and_the_tempting_one_is_wrong(rules):
    finds = [find for number in range(4) for find in finds_in_game(rules, number)]
    assert finds
    for find in finds:
        position = find.position
        best, second, *_ = advise(position).moves
        assert best.expected - second.expected >= (0.3 if rules.forced else 1)
        assert puzzles.is_right(position, best.choice)
        assert not puzzles.is_right(position, find.tempting)
        assert find.theme is habit_behind(position, find.tempting, best.choice)
        assert puzzles.load(rules, json.loads(json.dumps(puzzles.dump(position)))) == position


def test_a_seed_gives_the_same_puzzles_and_a_batch_is_bounded():
    assert puzzles.finds_in_games("classic", 1, 1, 9) == [finds_in_game(CLASSIC, 1)]
    assert len(puzzles.finds_in_games("forced-classic", 0, 1000, 2)) == 2


def test_a_pair_that_no_open_box_wants_makes_no_puzzle():
    sheet = Sheet.of(FORCED_CLASSIC, {"ones": 3, "twos": 6, "threes": 9})
    position = Position(sheet, (1, 3, 3, 5, 5), 2)
    assert advise(position).loss(Keep((5, 5))) > 2
    assert puzzles.find_in(position, advise(position)) is None


def left_open(rules, boxes, dice, rolls_left, **points):
    opening = leaving_open(rules, boxes.split(), points)
    return Position(Sheet.of(rules, opening), tuple(map(int, dice)), rolls_left)


@pytest.mark.parametrize(
    ("position", "move"),
    [
        # Three of a kind is safe whatever is thrown.
        (
            left_open(CLASSIC, "threes three_of_a_kind four_of_a_kind", "23555", 2),
            Fill("three_of_a_kind"),
        ),
        # A pair with no top box, against a run.
        (left_open(CLASSIC, "full_house large_straight", "12335", 1), Keep((3, 3))),
        # Chance, for three sixes that Sixes is open for.
        (left_open(CLASSIC, "ones threes sixes large_straight chance", "24666", 0), Fill("chance")),
        # A zero, when a box wins the bonus.
        (
            left_open(SCANDINAVIAN, "ones fives yatzy", "34455", 0, fours=16, sixes=24),
            Fill("yatzy"),
        ),
    ],
)
def test_a_move_that_nobody_would_make_is_no_temptation(position, move):
    advice = advise(position)
    assert advice.loss(move) > puzzles.LEAST_LOSS
    find = puzzles.find_in(position, advice)
    assert find is None or find.tempting != move


def test_a_made_full_house_tempts_when_throwing_on_would_risk_it():
    position = Position(Sheet.of(CLASSIC, {"small_straight": 30}), (2, 2, 3, 3, 3), 2)
    assert puzzles.find_in(position, advise(position)).tempting == Fill("full_house")


def test_the_first_batches_have_every_theme_and_none_fills_one():
    def themes_in(sheet):
        by_game = puzzles.finds_in_games(sheet, 0, 60, 40)
        return Counter(find.theme for finds in by_game for find in finds)

    assert {*themes_in("classic"), *themes_in("scandinavian")} == set(Habit)
    assert max(themes_in("forced-scandinavian").values()) == 12


def test_a_move_within_a_twentieth_of_a_point_is_right():
    seen = set()
    for dice in [
        (1, 2, 3, 4, 4),
        (1, 1, 3, 4, 5),
        (1, 3, 3, 4, 5),
        (1, 2, 4, 5, 6),
        (1, 1, 2, 3, 6),
    ]:
        for box in CLASSIC.box_index:
            position = Position(Sheet.of(CLASSIC, {box: 0}), dice, 2)
            advice = advise(position)
            runner_up = advice.moves[1].choice
            if 0 < (loss := advice.loss(runner_up)) < 0.2:
                seen.add(loss <= 0.05)
                assert puzzles.is_right(position, runner_up) == (loss <= 0.05)
    assert seen == {True, False}
