import pytest

from yatzy.position import Keep, Position
from yatzy.rules import CLASSIC, FORCED_SCANDINAVIAN, MAXI
from yatzy.sheet import Sheet
from yatzy.solver import advise
from yatzy.teaching.endings import PerfectTurn


@pytest.mark.parametrize(
    "position",
    [
        Position(Sheet.of(CLASSIC), (1, 2, 4, 6, 6), 2),
        Position(Sheet.of(CLASSIC, {"yatzy": 50, "sixes": 18}), (1, 4, 6, 6, 6), 2),
        Position(Sheet.of(FORCED_SCANDINAVIAN, {"ones": 2}), (1, 2, 4, 6, 6), 1),
        Position(Sheet.of(MAXI, {"ones": 2, "tower": 0, "chance": 20}), (1, 2, 4, 5, 6, 6), 7),
        Position(Sheet.of(MAXI), (1, 2, 4, 5, 6, 6), 1, extra_roll=True),
    ],
)
def test_the_endings_of_a_keep_add_up_to_what_the_solver_expects(position):
    turn, advice = PerfectTurn(position), advise(position)
    for keep in position.keeps():
        endings = turn.endings(keep)
        assert endings.chance.sum() == pytest.approx(1)
        mean = position.sheet.total + endings.chance @ endings.value
        assert mean == pytest.approx(advice.expected(keep), abs=1e-4)


def test_four_alike_end_in_the_yatzy_box_when_the_fifth_comes():
    endings = PerfectTurn(Position(Sheet.of(CLASSIC), (1, 6, 6, 6, 6), 2)).endings(Keep((6,) * 4))
    in_yatzy = endings.box == CLASSIC.box_index["yatzy"]
    assert endings.chance[in_yatzy].sum() == pytest.approx(11 / 36)
