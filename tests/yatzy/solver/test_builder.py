from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from yatzy.boxes import Anything, Box, Groups, Straight
from yatzy.house import rules_of
from yatzy.jokers import JokerRule
from yatzy.odds import outcomes_keeping
from yatzy.position import Position
from yatzy.rules import CLASSIC, MAXI, RULES, Rules
from yatzy.sheet import Sheet
from yatzy.solver import expected_total, table_mean
from yatzy.solver.builder.compress import compress
from yatzy.solver.builder.solve import solve, value_count
from yatzy.solver.shelf import table_for
from yatzy.solver.states import space_of

FIVE_DICE = [rules for rules in RULES.values() if rules.dice == 5]
# No real sheet has all of these at once, and none is small enough to search by brute force.
TINY = Rules(
    key="tiny",
    name="Tiny",
    dice=2,
    boxes=(
        *CLASSIC.boxes[:6],
        Box("run", "Run", Straight(2), 9),
        Box("yatzy", "Yatzy", Groups((2,)), 15),
        Box("chance", "Chance", Anything()),
    ),
    bonus=12,
    bonus_threshold=20,
    saves_throws=True,
    jokers=True,
    extra_yatzy_bonus=7,
)

LIBRARIES = ["numba", "numpy"]
solved = cache(solve)


@cache
def searched(position):
    """The expected total by trying every move and throw, with nothing but the engine."""
    sheet = position.sheet
    if sheet.is_full:
        return sheet.total
    fills = [
        searched(Position(sheet.fill(fill.box, position.dice), (), 3 + position.throws_to_save))
        for fill in position.fills()
    ]
    keeps = [searched_keep(sheet, keep.faces, position.rolls_left) for keep in position.keeps()]
    return max(fills + keeps)


@cache
def searched_keep(sheet, kept, rolls_left):
    throws = outcomes_keeping(kept, sheet.rules.dice)
    return sum(chance * searched(Position(sheet, dice, rolls_left - 1)) for dice, chance in throws)


def all_values(table, stage):
    bottoms, saved, tops = space_of(table.rules).shapes[stage]
    return table.values(stage, np.arange(bottoms), range(saved), np.arange(tops))


def largest_difference(table, other):
    return max(
        np.abs(all_values(table, stage) - all_values(other, stage)).max()
        for stage in space_of(table.rules).shapes
    )


@pytest.mark.parametrize("rules", FIVE_DICE, ids=lambda rules: rules.key)
def test_solving_again_gives_the_shipped_table(rules):
    assert largest_difference(solve(rules), table_for(rules)) < 0.001


def test_threads_change_nothing_and_progress_adds_up():
    steps = []
    assert largest_difference(solve(CLASSIC, 1), solve(CLASSIC, 3, steps.append)) == 0
    assert sum(steps) == value_count(CLASSIC)


@pytest.mark.parametrize(
    "rules",
    [
        TINY,
        replace(TINY, saves_throws=False),
        replace(TINY, jokers=False),
        replace(TINY, bonus=0, saves_throws=False),
        replace(TINY, joker_rule=JokerRule.FREE),
        replace(TINY, joker_rule=JokerRule.SCORED, saves_throws=False),
    ],
    ids=["both", "jokers", "saved throws", "no bonus", "free jokers", "scored jokers"],
)
@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize(
    "filled",
    [
        {"ones": 1, "twos": 4, "threes": 3, "fours": 4, "run": 0, "chance": 7},
        {"ones": 1, "twos": 4, "threes": 3, "sixes": 6, "yatzy": 15, "chance": 7},
        {"twos": 2, "fives": 5, "sixes": 12, "run": 9, "yatzy": 0, "chance": 7},
    ],
    ids=["yatzy open", "yatzy scored", "bottom full"],
)
def test_a_new_sheet_agrees_with_brute_force(rules, filled, library):
    table, sheet = solved(rules, library=library), Sheet.of(rules, filled)
    saved = 2 * rules.saves_throws
    for dice, left in [((), 3), ((), 3 + saved), ((5, 5), 2 + saved), ((3, 4), 1), ((1, 1), 0)]:
        position = Position(sheet, dice, left)
        assert expected_total(position, table) == pytest.approx(searched(position), abs=1e-4)


@pytest.mark.parametrize("library", LIBRARIES)
def test_the_top_boxes_first_agrees_with_brute_force(library):
    rules = replace(TINY, top_first=True, saves_throws=False)
    position = Position(Sheet.of(rules, {"ones": 1, "twos": 4, "fours": 4, "fives": 5}), (), 3)
    found = expected_total(position, solved(rules, library=library))
    assert found == pytest.approx(searched(position), abs=1e-4)


SHORT = "three_of_a_kind:off,four_of_a_kind:off,small_straight:off,large_straight:off"


@pytest.mark.parametrize(
    ("sheet", "house"),
    [
        ("classic", f"{SHORT},joker:free,full_house:10+dice,extra_yatzy:30"),
        ("classic", f"{SHORT},joker:scored,bonus:0,saved_throws:on"),
        ("classic", "order:top_first,alike:on,small_straight:dice,bonus_at:90"),
        ("forced-classic", "saved_throws:on,joker:none,chance:7"),
        ("maxi", "order:forced,alike:on,tower:5+dice,castle:off"),
    ],
)
def test_numpy_and_the_kernel_give_the_same_values(sheet, house):
    tables = [solve(rules_of(sheet, house), library=library) for library in LIBRARIES]
    assert largest_difference(*tables) < 0.001


def test_six_dice_and_saved_throws_agree_with_the_shipped_maxi_table():
    """With its other bottom boxes crossed out, Maxi is a sheet that is quick to solve."""
    short = replace(MAXI, boxes=(*MAXI.boxes[:6], MAXI.box("tower"), MAXI.box("maxi_yatzy")))
    crossed_out = {box.key: 0 for box in MAXI.boxes if box not in short.boxes}
    shipped = expected_total(Position(Sheet.of(MAXI, crossed_out), (), 3))
    assert table_mean(solve(short)) == pytest.approx(shipped, abs=0.15)


def test_a_sheet_must_start_with_the_top_boxes():
    with pytest.raises(ValueError, match="Ones to Sixes"):
        solve(replace(CLASSIC, boxes=CLASSIC.boxes[::-1]))


def test_a_compact_table_nears_the_exact_one_as_its_ranks_grow():
    exact = solve(TINY)
    coarse, fine = (compress(exact, bottom_rank=rank, top_rank=rank) for rank in (2, 64))
    assert not fine.exact
    assert largest_difference(fine, exact) < 0.05 < largest_difference(coarse, exact)
