from dataclasses import replace
from functools import partial
from itertools import islice, pairwise
from random import Random

import numpy as np
import pytest

from tests.yatzy.referee import Referee
from tests.yatzy.winning.brute_force import Count, share
from tests.yatzy.winning.positions import HOUSES, SHEETS, all_but, course, random_sheet
from yatzy.game import ForfeitReason, Game
from yatzy.house import rules_of
from yatzy.position import Fill, Keep, Position
from yatzy.rules import CLASSIC, MAXI, SCANDINAVIAN
from yatzy.sheet import Sheet
from yatzy.solver import ImpossiblePosition, TableError, expected_total
from yatzy.solver.shelf import table_for
from yatzy.winning import Rival, chances_at, chances_in, percent, win_advice, win_advice_in
from yatzy.winning.outlook import outlook_of

pytestmark = pytest.mark.usefixtures("with_house_tables")
every_kind = pytest.mark.parametrize(("key", "house"), SHEETS + HOUSES)


def referee_of(key, house=""):
    return Referee(key, dict(pair.split(":") for pair in house.split(",") if pair))


def plainly(advice):
    return {
        choice.box if isinstance(choice, Fill) else choice.faces: chance
        for choice, chance in advice.chances.items()
    }


def random_dice(rules, random):
    return tuple(sorted(random.choices(range(1, 7), k=rules.dice)))


@every_kind
def test_last_turn_chances_equal_a_brute_force_count(key, house):
    rules, random, undecided = rules_of(key, house), Random(1), 0
    for rivals in (1, 2, 5) if rules.dice == 5 else (1, 3):
        sheet = random_sheet(rules, random, open_boxes=1)
        within_reach = sorted(sheet.possible_scores(sheet.open_boxes[0]))[:4]
        totals = [sheet.total + random.choice(within_reach) for _ in range(rivals)]
        count = Count(referee_of(key, house), partial(share, others=totals))
        most_left = 4 if rules.saves_throws else 3
        for left in range(most_left):
            for dice in random_dice(rules, random), (random.randint(1, 6),) * rules.dice:
                found = plainly(win_advice(Position(sheet, dice, left), totals))
                counted = count.moves(sheet.filled, dice, left, sheet.extra_yatzy_points)
                assert found == pytest.approx(counted, abs=1e-9)
                undecided += any(0.01 < chance < 0.99 for chance in found.values())
        counted = count.start(sheet.filled, most_left, sheet.extra_yatzy_points)
        before = win_advice(Position(sheet, (), most_left), totals)
        assert before.chances == {Keep(()): pytest.approx(counted, abs=1e-9)}
    assert undecided


@pytest.mark.parametrize(
    ("key", "house", "boxes", "points", "need", "searched"),
    [
        ("classic", "", ["twos", "full_house"], {"yatzy": 50, "sixes": 30, "fives": 25}, 60, 2),
        ("classic", "", ["yatzy", "large_straight"], {}, 90, 2),
        ("scandinavian", "", ["yatzy", "large_straight", "small_straight"], {}, 35, 3),
        (*HOUSES[2], ["yatzy", "chance"], {}, 27, 2),
    ],
)
def test_a_search_of_several_turns_equals_the_count(key, house, boxes, points, need, searched):
    sheet = all_but(rules_of(key, house), *boxes, **points)
    target, dice, left = sheet.total + need, (2, 2, 3, 4, 5), int(not house)
    count = Count(referee_of(key, house), partial(share, others=[target]))
    found = plainly(win_advice(Position(sheet, dice, left), [target], searched=searched))
    assert found == pytest.approx(count.moves(sheet.filled, dice, left), abs=1e-9)
    assert 0.001 < max(found.values()) < 0.9


def test_the_last_round_of_two_equals_the_count():
    mine, theirs = all_but(SCANDINAVIAN, "threes", chance=12), all_but(SCANDINAVIAN, "two_pairs")
    referee = referee_of("scandinavian")

    def worth(total):
        return 1 - Count(referee, partial(share, others=[total])).start(theirs.filled)

    chance = Count(referee, worth).start(mine.filled)
    assert chances_at([Rival(theirs), Rival(mine)], 1) == pytest.approx((1 - chance, chance))


def test_a_finished_sheet_is_a_score_to_beat():
    position = Position(Sheet.of(CLASSIC, {"ones": 3}), (1, 2, 3, 3, 6), 2)
    finished = all_but(CLASSIC, yatzy=50, chance=30)
    assert win_advice(position, [Rival(finished)]) == win_advice(position, [80])


@every_kind
def test_the_chances_at_a_table_add_up_and_what_is_certain_comes_true(key, house):
    rules = rules_of(key, house)
    opening = random_sheet(rules, Random(0), open_boxes=5).filled
    for seats in 2, 3, 6:
        games = list(course(rules, seats, Random(seats), opening if seats > 2 else None))
        places = games[-1].places
        result = tuple((place == 1) / places.count(1) for place in places)
        assert chances_in(games[-1]) == pytest.approx(result)
        for game in games[:: 1 + seats // 2]:
            chances = chances_in(game)
            assert sum(chances) == pytest.approx(1, abs=1e-9)
            assert all(0 <= chance <= 1 for chance in chances)
            assert all(not won for chance, won in zip(chances, result, strict=True) if not chance)
        for game in games[:-1:7]:
            advice = win_advice_in(game)
            assert set(advice.chances) == {*game.position.fills(), *game.position.keeps()}
            assert advice.loss(advice.best) == 0


@every_kind
@pytest.mark.parametrize("open_boxes", [1, 2, 4, 8])
def test_a_larger_lead_never_lowers_a_chance(key, house, open_boxes):
    rules, random = rules_of(key, house), Random(open_boxes)
    sheets = [random_sheet(rules, random, open_boxes) for _ in range(3)]
    filled = [at for at, points in enumerate(sheets[0].points) if points is not None]
    if rules.boxes[filled[-1]].is_top:
        sheets = [random_sheet(rules, random, 2) for _ in range(3)]
    box = max(at for at, points in enumerate(sheets[0].points) if points is not None)

    def ahead_by(more):
        points = list(sheets[0].points)
        points[box] += more + 1000
        return Rival(replace(sheets[0], points=tuple(points)))

    def level(sheet):
        """Its last filled box makes up the difference."""
        at = max(at for at, points in enumerate(sheet.points) if points is not None)
        points = list(sheet.points)
        points[at] += 1000 + sheets[0].total - sheet.total
        return Rival(replace(sheet, points=tuple(points)))

    for rivals, mover in ([sheets[1]], 0), ([sheets[1]], 1), (sheets[1:], 1):
        others = list(map(level, rivals))
        leads = (-900, -60, -21, -20, 0, 1, 2, 35, 900)
        chances = [chances_at([ahead_by(lead), *others], mover)[0] for lead in leads]
        assert all(low <= high + 1e-9 for low, high in pairwise(chances))
        assert chances[0] < 0.01 < 0.99 < chances[-1]


@pytest.mark.parametrize("rules", [CLASSIC, SCANDINAVIAN, MAXI], ids=lambda rules: rules.key)
def test_more_in_a_top_box_is_a_larger_lead_too(rules):
    rival = Rival(Sheet.of(rules, {"fours": 12, "fives": 15}))
    sheets = (Sheet.of(rules, {"fours": 12, "fives": 5 * count}) for count in range(6))
    chances = [chances_at([Rival(sheet), rival])[0] for sheet in sheets]
    assert all(low < high for low, high in pairwise(chances))
    assert chances[3] == pytest.approx(0.5, abs=0.02)


@every_kind
def test_a_spread_has_the_tables_mean(key, house):
    rules = rules_of(key, house)
    for open_boxes in 1, 2, 3, 4, 7, len(rules.boxes):
        sheet = random_sheet(rules, Random(open_boxes), open_boxes)
        least, most, chances = outlook_of(table_for(rules), sheet, 0)
        is_exact = open_boxes <= (2 if rules.saves_throws else 4)
        assert len(chances) <= most - least + 1
        assert chances @ (least + np.arange(len(chances))) == pytest.approx(
            expected_total(Position(sheet, (), 3)),
            abs=(0.001 if table_for(rules).exact else 0.3) if is_exact else 1,
        )


@pytest.mark.parametrize("saved", [0, 1, 4])
def test_a_rivals_saved_throws_count_exactly_in_the_last_turn(saved):
    sheet = all_but(MAXI, MAXI.yatzy_box.key)
    hit = Count(referee_of("maxi"), bool).start(sheet.filled, 3 + saved)
    least, _, chances = outlook_of(table_for(sheet.rules), sheet, saved)
    assert (least, chances[0], chances[100]) == pytest.approx((0, 1 - hit, hit))


def test_maxi_is_not_valued_as_a_sheet_without_saved_throws():
    """Of 1,500 simulated games, 78% ended on 460 or more."""
    assert win_advice(Position(Sheet.of(MAXI), (), 3), [460]).chance == pytest.approx(
        0.78, abs=0.04
    )


def test_only_what_is_certain_is_0_or_1():
    pair_to_find = all_but(MAXI, "one_pair")
    near = win_advice(Position(pair_to_find, (1, 2, 3, 4, 5, 6), 40), [1])
    assert (percent(near.chance), near.chances[Fill("one_pair")]) == (99, 0)
    made = win_advice(Position(pair_to_find, (1, 1, 3, 4, 5, 6), 1), [1]).chances
    assert (made[Fill("one_pair")], made[Keep((1, 1))]) == (1, 1)
    assert percent(made[Keep((1,))]) < 100

    start = Position(Sheet.of(CLASSIC), (), 3)
    chances = [win_advice(start, [total]).chance for total in (4, 60, 1575, 1576)]
    assert list(map(percent, chances)) == [100, 99, 1, 0]


def test_at_a_large_table_a_faint_hope_is_not_0():
    leader, trailer = all_but(CLASSIC, yatzy=50), all_but(CLASSIC, "yatzy", chance=5)
    hopeless = all_but(CLASSIC, "ones")
    chances = chances_at([Rival(leader), Rival(hopeless), Rival(trailer)], 1)
    assert chances == (pytest.approx(1 - 0.046029, abs=1e-6), 0, pytest.approx(0.046029, abs=1e-6))
    assert chances_at([Rival(leader), Rival(hopeless), Rival(hopeless)], 1) == (1, 0, 0)


def test_a_forfeited_seat_has_no_chance_and_is_no_rival():
    game = next(islice(course(CLASSIC, 3, Random(0)), 41, None))

    def without(*lost):
        seats = list(game.seats)
        for seat in lost:
            seats[seat] = replace(seats[seat], forfeit=ForfeitReason.RESIGNED)
        return replace(game, seats=tuple(seats))

    mover = game.turn.seat
    following, last = (mover + 1) % 3, (mover + 2) % 3
    alone_with = win_advice(game.position, [Rival(game.seats[last].sheet)])
    assert chances_in(without(following))[following] == 0
    assert win_advice_in(without(following)) == alone_with
    rest = chances_at([Rival(game.seats[seat].sheet) for seat in (following, last)])
    assert [chances_in(without(mover))[seat] for seat in (mover, following, last)] == [0, *rest]
    assert win_advice_in(without(mover)).chances == dict.fromkeys(alone_with.chances, 0)
    assert chances_in(without(mover, following))[last] == 1
    assert chances_in(without(0, 1, 2)) == chances_in(game)
    assert chances_in(Game.new(CLASSIC)) == (1,)


def test_saved_throws_help_but_an_extra_roll_is_not_saved():
    sheet = all_but(MAXI, "chance", "castle", "tower")
    assert chances_at([Rival(sheet), Rival(sheet, 6)])[1] > 0.6
    position = Position(sheet, (4, 4, 5, 5, 6, 6), 1)
    saving, extra, none = (
        win_advice(replace(position, **change), [Rival(sheet)]).chances[Fill("chance")]
        for change in ({}, {"extra_roll": True}, {"rolls_left": 0})
    )
    assert saving > extra == none


@pytest.mark.parametrize("open_boxes", [2, 9])
@pytest.mark.parametrize("left", [2, 3, 6])
def test_every_throw_that_is_left_counts_as_saved(open_boxes, left):
    sheet = random_sheet(MAXI, Random(0), open_boxes)
    position, rivals = Position(sheet, (4, 4, 5, 5, 6, 6), left), [Rival(sheet, 4)]
    told = win_advice(position, rivals, throws=9).chances
    assert win_advice(position, rivals).chances == pytest.approx(told, abs=1e-4)


def test_what_no_table_holds_is_refused():
    sheet = Sheet.of(CLASSIC)
    for position, rival in [
        (Position(sheet, (1, 2, 3), 2), Rival(sheet)),
        (Position(sheet, (1, 2, 3, 4, 5), 3), Rival(sheet)),
        (Position(sheet, (), 3), Rival(sheet, saved=1)),
        (Position(sheet, (), 3), Rival(Sheet.of(CLASSIC, {"sixes": 31}))),
        (Position(sheet, (), 3), Rival(Sheet.of(SCANDINAVIAN))),
    ]:
        with pytest.raises(ImpossiblePosition):
            win_advice(position, [rival])
    with pytest.raises(TableError):
        win_advice(Position(Sheet.of(rules_of("maxi", "bonus:51")), (), 3), [400])
