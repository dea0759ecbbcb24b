"""Hops's lines. Every figure in them is checked against a calculation that shares no code."""

import random
import re
from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest

from coach.wording import name_choice, reason_for, reason_in
from coach.wording.names import percent
from tests.support.tables import all_but
from yatzy import bots
from yatzy.dice import dice_from
from yatzy.game import Game
from yatzy.moves import move_for, play
from yatzy.position import Fill, Keep, Position
from yatzy.rules import CLASSIC, FORCED_CLASSIC, MAXI, RULES, SCANDINAVIAN
from yatzy.sheet import Sheet
from yatzy.solver import advise
from yatzy.teaching import Lesson

LONGEST_LINE = 82
GROUPS = {
    "Two pairs": (2, 2),
    "Three pairs": (2, 2, 2),
    "Three of a kind": (3,),
    "Four of a kind": (4,),
    "Five of a kind": (5,),
    "Full house": (3, 2),
    "Castle": (3, 3),
    "Tower": (4, 2),
    "Yatzy": (5,),
    "Maxi Yatzy": (6,),
}
RUNS = {
    "classic": {"Small": ["1234", "2345", "3456"], "Large": ["12345", "23456"]},
    "other": {"Small": ["12345"], "Large": ["23456"], "Full": ["123456"]},
}
COUNTS = {
    "a": 1,
    "a pair of": 2,
    **{f"a {word}": n for n, word in enumerate(["second", "third", "fourth", "fifth", "sixth"], 2)},
    **{f"{word} or more": n for n, word in enumerate(["two", "three", "four", "five"], 2)},
}


def meets(goal, family, dice):
    if alike := re.fullmatch(r"(.+) ([1-6])s?", goal):
        return dice.count(int(alike[2])) >= (COUNTS | {"nothing but": len(dice)})[alike[1]]
    name = re.sub("^(the|an extra|a) ", "", goal).replace("joker", "Yatzy")
    if name.endswith("straight"):
        return any(set(map(int, run)) <= set(dice) for run in RUNS[family][name.split()[0]])
    sizes = [*sorted(Counter(dice).values(), reverse=True), 0, 0]
    return all(size >= needed for size, needed in zip(sizes, GROUPS[name], strict=False))


@cache
def throws_of(count):
    return Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=count))


@cache
def landings(kept, count):
    thrown = count - len(kept)
    return [
        (tuple(sorted(kept + new)), ways / 6**thrown) for new, ways in throws_of(thrown).items()
    ]


@cache
def keeps_of(dice):
    return {kept for size in range(len(dice) + 1) for kept in combinations(dice, size)}


@cache
def chance(goal, family, kept, count, throws):
    return sum(p * best(goal, family, dice, throws - 1) for dice, p in landings(kept, count))


@cache
def best(goal, family, dice, throws):
    is_met = sum(dice) if goal == "Chance" else meets(goal, family, dice)
    if not throws or is_met is True:
        return is_met
    return max(chance(goal, family, kept, len(dice), throws) for kept in keeps_of(dice))


def assert_says(words, true_chance, line):
    assert (words == "0") == (true_chance == 0), line
    assert words != "100", line
    bounds = {"under 1": (0, 0.5), "over 99": (99.5, 100)}
    low, high = bounds.get(words) or (int(words) - 0.5, int(words) + 0.5)
    assert low - 1e-9 <= 100 * true_chance <= high + 1e-9, line


def positions(rules, seed, level="hard"):
    game, source = Game.new(rules), dice_from(random.Random(seed).randbytes(32))
    while not game.is_over:
        if game.position.dice:
            yield game.position
        game = play(game, move_for(game, bots.choose(level, game.position)), source)


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_every_chance_in_real_games_is_true(rules):
    family, checked = "classic" if rules.jokers else "other", 0
    for position in positions(rules, 1) if rules is MAXI else several_games(rules):
        lesson = Lesson(position)
        for choice in [move.choice for move in lesson.advice.moves[:4]]:
            line = reason_in(lesson, choice)
            aims = re.findall(r"((?:under |over )?\d+)% for (.+?)(?:[,.]| within)", line)
            for words, goal in aims:
                truth = chance(goal, family, choice.faces, rules.dice, position.rolls_left)
                assert_says(words, truth, line)
            if tries := re.search(r"(\d+)% of tries", line):
                name = rules.box(choice.box).name
                assert_says(tries[1], chance(name, family, (), rules.dice, 3), line)
            if mean := re.search(r"Chance then averages ([\d.]+)\.", line):
                truth = chance("Chance", family, choice.faces, rules.dice, position.rolls_left)
                assert float(mean[1]) == pytest.approx(truth, abs=0.0501), line
            assert line.count("%") == len(aims) + bool(tries), line
            checked += line.count("%")
    assert checked > 40


def several_games(rules):
    for seed, level in enumerate(["hard", "medium", "easy"]):
        yield from positions(rules, seed, level)


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_every_legal_move_has_a_short_line_that_names_it(rules):
    for position in list(positions(rules, 7, "easy"))[::3]:
        lesson = Lesson(position)
        for move in lesson.advice.moves:
            line = reason_in(lesson, move.choice)
            assert line.startswith(name_choice(position, move.choice))
            assert len(line) <= LONGEST_LINE, line
            assert not re.search(r"\byour?\b", line), line
            if lesson.advice.loss(move.choice):
                assert not re.search("cheapest|least harm|better than|would cost more", line)


def at(rules, dice, rolls_left, filled=None):
    return Position(Sheet.of(rules, filled), tuple(map(int, dice)), rolls_left)


TOP_AT_PACE = {"ones": 3, "twos": 6, "threes": 9, "fours": 12, "fives": 15}


@pytest.mark.parametrize(
    ("position", "line"),
    [
        (
            at(CLASSIC, "23455", 2, {"small_straight": 30}),
            "Keep 2-3-4-5: 56% for the Large straight.",
        ),
        (
            at(CLASSIC, "12346", 2),
            "Keep 1-2-3-4: Small straight is safe, 31% for the Large straight.",
        ),
        (
            at(CLASSIC, "12466", 1, TOP_AT_PACE),
            "Keep 6-6: 42% for a third 6, and with it the bonus.",
        ),
        (at(CLASSIC, "12666", 0, TOP_AT_PACE), "Score 18 in Sixes: that wins the bonus of 35!"),
        (
            at(CLASSIC, "14444", 0),
            "Score 16 in Fours: that makes it 4 ahead of pace for the bonus.",
        ),
        (
            at(CLASSIC, "12466", 0, all_but(CLASSIC, "yatzy", "large_straight")),
            "Cross out Yatzy, the cheapest to lose: only 5% of tries make it.",
        ),
        (
            at(SCANDINAVIAN, "45566", 0),
            "Score 22 in Two pairs. Chance pays 26, but is worth keeping open.",
        ),
        (at(FORCED_CLASSIC, "23456", 2), "Throw them all again: 48% for two or more 1s."),
        (
            at(CLASSIC, "44444", 0, {"yatzy": 50}),
            "A joker! It must go in Fours while that is open, for 20. 100 extra too.",
        ),
        (
            at(CLASSIC, "44444", 0, {"yatzy": 0, "fours": 12}),
            "A joker fits any bottom box! Score 40 in Large straight.",
        ),
    ],
)
def test_the_reason_for_the_best_move(position, line):
    assert reason_for(position, advise(position).best.choice) == line


@pytest.mark.parametrize(
    ("chance", "words"),
    [(0, "0%"), (1e-9, "under 1%"), (0.005, "under 1%"), (0.996, "over 99%"), (1, "100%")],
)
def test_no_chance_is_rounded_to_or_from_a_certainty(chance, words):
    assert percent(chance) == words


def test_a_keep_that_rules_a_box_out_has_no_chance_of_it():
    position = at(SCANDINAVIAN, "12466", 1, all_but(SCANDINAVIAN, "yatzy"))
    assert reason_for(position, Keep((4, 6))) == "Keep 4-6: 0% for a Yatzy."
    assert reason_for(position, Keep((6, 6))) == "Keep 6-6: under 1% for a Yatzy."


def test_a_long_run_of_saved_throws_is_no_certainty():
    position = at(MAXI, "223456", 40, all_but(MAXI, "ones"))
    assert "over 99% for" in reason_for(position, Keep(()))


def test_a_joker_that_pays_nothing_extra_is_still_a_way_to_a_straight():
    position = at(CLASSIC, "25555", 1, all_but(CLASSIC, "large_straight"))
    assert reason_for(position, advise(position).best.choice) == "Keep 5-5-5-5: 17% for a joker."


def test_a_die_that_hinders_the_main_aim_is_accounted_for():
    filled = all_but(SCANDINAVIAN, "threes", "fives", "large_straight")
    position = at(SCANDINAVIAN, "13456", 1, filled | {"twos": 6, "fours": 20, "sixes": 24})
    assert re.fullmatch(
        "Keep 3-5: .*3s.*5s.|Keep 3-5: .*5s.*3s.", reason_for(position, Keep((3, 5)))
    )


def test_a_saved_throw_is_worth_what_one_less_would_cost():
    with_two, with_one = (advise(at(MAXI, "334566", left)) for left in (2, 1))
    worth = with_two.expected(Fill("chance")) - with_one.expected(Fill("chance"))
    line = reason_for(at(MAXI, "334566", 2), Fill("chance"))
    assert line == f"Score 27 in Chance and save 2 throws: one is worth {worth:.1f} points."


def test_nothing_is_saved_from_an_extra_roll_or_the_last_turn():
    extra = Position(Sheet.of(MAXI), (3, 3, 4, 5, 6, 6), 1, extra_roll=True)
    last = at(MAXI, "334566", 5, all_but(MAXI, "chance"))
    assert "save" not in reason_for(extra, Fill("chance")) + reason_for(last, Fill("chance"))


@pytest.mark.parametrize(
    ("choice", "name"),
    [
        (Keep((6, 6)), "Keep 6-6"),
        (Keep((6,)), "Keep one 6"),
        (Keep((4,)), "Keep the 4"),
        (Keep(()), "Throw them all again"),
        (Fill("sixes"), "Score 12 in Sixes"),
        (Fill("yatzy"), "Cross out Yatzy"),
    ],
)
def test_names(choice, name):
    assert name_choice(at(CLASSIC, "12466", 1), choice) == name
