import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import pytest

from yatzy.odds import outcomes, outcomes_keeping
from yatzy.position import Fill, Keep, Position
from yatzy.rules import CLASSIC, FORCED_CLASSIC, MAXI, RULES, SCANDINAVIAN
from yatzy.sheet import Sheet
from yatzy.simulation import bot_moves
from yatzy.solver import ImpossiblePosition, advise, expected_total, use_tables_in

# Valued by an independent solver, Maxi exactly too.
CASES = json.loads(Path(__file__).with_name("advice.json").read_text())
MAXI_CASES = [case for case in CASES if case["rules"] == "maxi"]


def position_of(case):
    sheet = Sheet.of(RULES[case["rules"]], case["sheet"], case["extra_yatzys"])
    return Position(sheet, tuple(case["dice"]), case["rolls_left"])


def values_of(case):
    return {
        Fill(move["box"]) if "box" in move else Keep(tuple(move["keep"])): move["expected"]
        for move in case["moves"]
    }


def all_crossed_out_but(rules, *keys):
    return Sheet.of(rules, {box.key: 0 for box in rules.boxes if box.key not in keys})


@pytest.mark.parametrize(
    ("key", "mean", "tolerance"),
    [
        ("classic", 254.5877, 0.001),
        ("scandinavian", 248.4400, 0.001),
        ("forced-classic", 149.6468, 0.001),
        ("forced-scandinavian", 150.2168, 0.001),
        ("maxi", 496.63, 0.01),
    ],
)
def test_an_empty_sheet_expects_the_known_mean(key, mean, tolerance):
    start = Position(Sheet.of(RULES[key]), (), 3)
    assert expected_total(start) == pytest.approx(mean, abs=tolerance)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["rules"])
def test_every_move_has_its_known_value(case):
    advice = advise(position_of(case))
    assert advice.exact == (case not in MAXI_CASES)
    values = {move.choice: move.expected for move in advice.moves}
    assert values == pytest.approx(values_of(case), abs=0.002 if advice.exact else 0.3)
    assert [move.expected for move in advice.moves] == sorted(values.values(), reverse=True)


def test_the_compact_table_chooses_well_in_odd_positions():
    losses = [
        max(values_of(case).values()) - values_of(case)[advise(position_of(case)).best.choice]
        for case in MAXI_CASES
    ]
    assert fmean(losses) < 0.02


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_a_box_is_worth_exactly_the_position_it_leads_to(rules):
    games = [game for _, game in bot_moves(rules, ["easy"], b"boxes")]
    scored = [(game, games[at - 1]) for at, game in enumerate(games) if game.last_score]
    assert len(scored) == len(rules.boxes)
    for after, before in scored:
        promised = advise(before.position).expected(Fill(after.last_score.box))
        assert expected_total(after.position) == pytest.approx(promised, abs=1e-8)
    assert expected_total(games[-1].position) == games[-1].seats[0].sheet.total


@pytest.mark.parametrize("extra_roll", [False, True])
def test_a_keep_is_worth_the_mean_of_the_throws_it_leads_to(extra_roll):
    sheet = Sheet.of(MAXI, {"ones": 2, "tower": 0, "chance": 24})
    position = Position(sheet, (2, 5, 5, 5, 6, 6), 1 if extra_roll else 7, extra_roll)
    left = position.rolls_left - 1
    mean = sum(
        chance * expected_total(replace(position, dice=dice, rolls_left=left))
        for dice, chance in outcomes_keeping((5, 5, 5), 6)
    )
    assert advise(position).expected(Keep((5, 5, 5))) == pytest.approx(mean, abs=1e-6)


def test_the_first_throw_is_worth_the_mean_of_its_outcomes():
    sheet = Sheet.of(CLASSIC, {"yatzy": 50, "fours": 16})
    (move,) = advise(Position(sheet, (), 3)).moves
    mean = sum(chance * expected_total(Position(sheet, dice, 2)) for dice, chance in outcomes(5))
    assert move.choice == Keep(())
    assert move.expected == pytest.approx(mean, abs=1e-3)


def test_an_extra_roll_is_not_saved():
    spent = Position(Sheet.of(MAXI), (1, 2, 3, 4, 5, 6), 0)
    granted = replace(spent, rolls_left=1, extra_roll=True)
    box = Fill("full_straight")
    assert advise(granted).expected(box) == advise(spent).expected(box)
    assert advise(replace(spent, rolls_left=1)).expected(box) > advise(spent).expected(box) + 1


def test_a_full_sheet_has_its_total_and_no_moves():
    position = Position(
        all_crossed_out_but(CLASSIC, "chance").fill("chance", (1, 2, 3, 4, 6)), (), 3
    )
    assert advise(position).moves == ()
    assert expected_total(position) == 16


def test_of_equal_moves_the_larger_keep_comes_first():
    advice = advise(Position(all_crossed_out_but(SCANDINAVIAN, "yatzy"), (6, 4, 3, 2, 1), 1))
    assert [move.choice.faces for move in advice.moves[:6]] == [(6,), (4,), (3,), (2,), (1,), ()]
    assert advice.loss(Keep(())) == 0


def test_a_box_comes_before_a_throw_that_cannot_improve_it():
    sheet = all_crossed_out_but(SCANDINAVIAN, "one_pair")
    advice = advise(Position(sheet, (6, 6, 1, 2, 3), 2))
    assert advice.best.choice == Fill("one_pair")
    assert advice.loss(Keep((6, 6))) == 0


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (Position(Sheet.of(CLASSIC, {"twos": 7}), (1, 2, 3, 4, 5), 2), "top boxes"),
        (Position(Sheet.of(FORCED_CLASSIC, {"twos": 4}), (1, 2, 3, 4, 5), 2), "in order"),
        (Position(Sheet.of(CLASSIC), (1, 2, 3, 4), 2), "5 dice"),
        (Position(Sheet.of(CLASSIC), (1, 2, 3, 4, 7), 2), "5 dice"),
        (Position(Sheet.of(CLASSIC), (1, 2, 3, 4, 5), 3), "0 to 2 throws"),
        (Position(Sheet.of(CLASSIC), (1, 2, 3, 4, 5), -1), "0 to 2 throws"),
        (Position(Sheet.of(MAXI, {"ones": 3}), (1, 2, 3, 4, 5, 6), 5), "0 to 4 throws"),
        (Position(Sheet.of(MAXI, {"ones": 3}), (), 2), "3 to 5 throws"),
    ],
)
def test_a_position_outside_the_table_is_refused(position, cause):
    with pytest.raises(ImpossiblePosition, match=cause):
        advise(position)


def test_threads_that_start_together_get_the_same_advice():
    positions = [position_of(case) for case in CASES]
    alone = [advise(position) for position in positions]
    use_tables_in(None)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(advise, positions)) == alone
