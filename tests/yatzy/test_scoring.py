from itertools import combinations, product

import pytest

from yatzy.errors import IllegalMove
from yatzy.rules import CLASSIC, FORCED_CLASSIC, MAXI, RULES, SCANDINAVIAN
from yatzy.sheet import Sheet

TOP = ["ones", "twos", "threes", "fours", "fives", "sixes"]


def naive_classic(dice):
    shape = sorted(dice.count(face) for face in set(dice))
    faces = "".join(str(face) for face in sorted(set(dice)))
    return {
        "three_of_a_kind": sum(dice) if shape[-1] >= 3 else 0,
        "four_of_a_kind": sum(dice) if shape[-1] >= 4 else 0,
        "full_house": 25 if shape == [2, 3] else 0,
        "small_straight": 30 if "1234" in faces or "2345" in faces or "3456" in faces else 0,
        "large_straight": 40 if faces in ("12345", "23456") else 0,
        "yatzy": 50 if shape == [5] else 0,
        "chance": sum(dice),
    }


def best_pick(dice, *shape):
    """The highest sum of some of the dice that fall into exactly these groups."""
    picks = combinations(dice, sum(shape))
    fits = (pick for pick in picks if tuple(sorted(map(pick.count, set(pick)))) == shape)
    return max(map(sum, fits), default=0)


def naive_scandinavian(dice):
    return {
        "one_pair": best_pick(dice, 2),
        "two_pairs": best_pick(dice, 2, 2),
        "three_of_a_kind": best_pick(dice, 3),
        "four_of_a_kind": best_pick(dice, 4),
        "small_straight": 15 if set(dice) >= {1, 2, 3, 4, 5} else 0,
        "large_straight": 20 if set(dice) >= {2, 3, 4, 5, 6} else 0,
        "full_house": best_pick(dice, 2, 3),
        "chance": sum(dice),
        "yatzy": 50 if len(set(dice)) == 1 else 0,
    }


def naive_maxi(dice):
    shared = naive_scandinavian(dice)
    return {
        "one_pair": shared["one_pair"],
        "two_pairs": shared["two_pairs"],
        "three_pairs": best_pick(dice, 2, 2, 2),
        "three_of_a_kind": shared["three_of_a_kind"],
        "four_of_a_kind": shared["four_of_a_kind"],
        "five_of_a_kind": best_pick(dice, 5),
        "small_straight": shared["small_straight"],
        "large_straight": shared["large_straight"],
        "full_straight": 21 if len(set(dice)) == 6 else 0,
        "full_house": shared["full_house"],
        "castle": best_pick(dice, 3, 3),
        "tower": best_pick(dice, 2, 4),
        "chance": sum(dice),
        "maxi_yatzy": 100 if len(set(dice)) == 1 else 0,
    }


NAIVE = {
    "classic": (5, naive_classic),
    "forced-classic": (5, naive_classic),
    "scandinavian": (5, naive_scandinavian),
    "forced-scandinavian": (5, naive_scandinavian),
    "maxi": (6, naive_maxi),
}


@pytest.mark.parametrize("key", NAIVE)
def test_every_box_on_every_throw_agrees_with_a_naive_scorer(key):
    count, naive = NAIVE[key]
    expected = {}
    for dice in product(range(1, 7), repeat=count):
        faces = tuple(sorted(dice))
        if faces not in expected:
            top = {name: face * dice.count(face) for face, name in enumerate(TOP, start=1)}
            expected[faces] = list((top | naive(dice)).items())
        assert [(box.key, box.score(dice)) for box in RULES[key].boxes] == expected[faces]


@pytest.mark.parametrize(
    ("rules", "dice", "points"),
    [
        (CLASSIC, "12334", {"small_straight": 30}),
        (SCANDINAVIAN, "12334", {"small_straight": 0}),
        (CLASSIC, "33345", {"three_of_a_kind": 18}),
        (SCANDINAVIAN, "33345", {"three_of_a_kind": 9}),
        (CLASSIC, "33333", {"four_of_a_kind": 15, "full_house": 0}),
        (SCANDINAVIAN, "33333", {"four_of_a_kind": 12}),
        (SCANDINAVIAN, "55512", {"one_pair": 10, "two_pairs": 0}),
        (SCANDINAVIAN, "44441", {"two_pairs": 0}),
        (SCANDINAVIAN, "22666", {"one_pair": 12, "two_pairs": 16, "full_house": 22}),
        (MAXI, "344666", {"full_house": 26}),
        (MAXI, "222555", {"full_house": 19, "castle": 21, "three_of_a_kind": 15, "two_pairs": 14}),
        (MAXI, "336666", {"tower": 30, "full_house": 24, "two_pairs": 18, "three_pairs": 0}),
        (MAXI, "445566", {"two_pairs": 22, "three_pairs": 30}),
        (MAXI, "123456", {"small_straight": 15, "large_straight": 20, "full_straight": 21}),
        (MAXI, "666666", {"maxi_yatzy": 100, "five_of_a_kind": 30, "two_pairs": 0}),
        (MAXI, "666666", {"full_house": 0, "castle": 0, "tower": 0}),
    ],
)
def test_cases_that_other_programs_got_wrong(rules, dice, points):
    options = Sheet.of(rules).options(tuple(map(int, dice)))
    assert {key: options[key] for key in points} == points


@pytest.mark.parametrize(
    ("key", "threshold", "bonus"),
    [
        ("classic", 63, 35),
        ("scandinavian", 63, 50),
        ("forced-classic", 42, 35),
        ("forced-scandinavian", 42, 50),
        ("maxi", 84, 100),
    ],
)
def test_the_bonus_comes_as_soon_as_the_threshold_is_reached(key, threshold, bonus):
    assert Sheet.of(RULES[key], {"sixes": threshold - 1, "chance": 9}).total == threshold + 8
    assert Sheet.of(RULES[key], {"sixes": threshold}).total == threshold + bonus


def test_bonus_pace_and_reach():
    assert Sheet.of(CLASSIC, {"sixes": 24, "ones": 1}).bonus_pace == 4
    assert Sheet.of(CLASSIC, {"sixes": 0, "fives": 15}).bonus_in_reach
    assert not Sheet.of(CLASSIC, {"sixes": 0, "fives": 10}).bonus_in_reach


FOURS = (4, 4, 4, 4, 4)
BOTTOM = {box.key: 0 for box in CLASSIC.boxes if not box.is_top}


@pytest.mark.parametrize(("yatzy", "extra"), [(50, 100), (0, 0)])
class TestJoker:
    def test_must_go_in_its_own_top_box(self, yatzy, extra):
        sheet = Sheet.of(CLASSIC, {"yatzy": yatzy})
        assert sheet.options(FOURS) == {"fours": 20}
        assert sheet.fill("fours", FOURS).total == yatzy + 20 + extra
        assert sheet.fill("fours", FOURS).bonus == 0
        with pytest.raises(IllegalMove, match="joker"):
            sheet.fill("chance", FOURS)

    def test_then_in_a_bottom_box_at_full_pay(self, yatzy, extra):
        sheet = Sheet.of(CLASSIC, {"yatzy": yatzy, "fours": 8})
        assert sheet.options(FOURS) == {
            "three_of_a_kind": 20,
            "four_of_a_kind": 20,
            "full_house": 25,
            "small_straight": 30,
            "large_straight": 40,
            "chance": 20,
        }
        assert sheet.fill("large_straight", FOURS).total == sheet.total + 40 + extra

    def test_last_in_another_top_box_for_nothing(self, yatzy, extra):
        sheet = Sheet.of(CLASSIC, BOTTOM | {"yatzy": yatzy, "fours": 8, "ones": 1})
        assert sheet.options(FOURS) == {"twos": 0, "threes": 0, "fives": 0, "sixes": 0}
        assert sheet.fill("twos", FOURS).total == sheet.total + extra

    def test_in_forced_classic_it_goes_in_chance(self, yatzy, extra):
        filled = {box.key: 0 for box in FORCED_CLASSIC.boxes[:-1]} | {"yatzy": yatzy}
        assert Sheet.of(FORCED_CLASSIC, filled).fill("chance", FOURS).total == yatzy + 20 + extra


def test_scandinavian_has_no_joker():
    sheet = Sheet.of(SCANDINAVIAN, {"yatzy": 50})
    assert sheet.options(FOURS)["full_house"] == 0
    assert sheet.fill("chance", FOURS).total == 70


def test_forced_offers_only_the_next_box():
    sheet = Sheet.of(FORCED_CLASSIC, {"ones": 2})
    assert sheet.options(FOURS) == {"twos": 0}
    with pytest.raises(IllegalMove, match="in order"):
        sheet.fill("yatzy", FOURS)
