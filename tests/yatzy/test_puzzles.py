import json

import pytest

from tests.puzzles.support import finds_in_game
from yatzy import puzzles
from yatzy.position import Keep, Position
from yatzy.review.habits import habit_behind
from yatzy.rules import CLASSIC, FORCED_CLASSIC, RULES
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
