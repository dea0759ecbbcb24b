"""Advice, Teach me and the review under seeded random house rules, on small sheets."""

import re
from functools import cache
from random import Random
from urllib.parse import urlencode

import pytest
from django.http import QueryDict

from coach.forms import PositionForm
from coach.wording import name_choice, reason_for, reason_in
from tests.coach.test_reasons import COUNTS, LONGEST_LINE, assert_says, keeps_of, landings
from tests.reviews.records import anything_goes, bot, often_alike, record_by
from tests.support.houses import random_house, random_rules, rules_with
from tests.support.tables import all_but
from tests.yatzy.referee import Referee
from yatzy.position import Fill, Keep, Position
from yatzy.review import review_of
from yatzy.sheet import Sheet
from yatzy.solver import advise, expected_total, shelf
from yatzy.solver.builder.solve import solve
from yatzy.solver.storage import table_path, write_table
from yatzy.solver.turn import TurnValues
from yatzy.teaching import Lesson

every_house = pytest.mark.parametrize("seed", range(1, 19))


@pytest.fixture
def solved(tmp_path, monkeypatch):
    monkeypatch.setattr(shelf, "_shelf", shelf.Shelf(tmp_path))

    def solved(rules):
        write_table(small_table(rules), table_path(tmp_path, rules))
        return rules

    return solved


@cache
def small_table(rules):
    return solve(rules, threads=1, library="numpy")


def positions(rules, random):
    """Of one sheet, filled in any legal way, with dice that bring jokers."""
    sheet, source = Sheet.of(rules), often_alike(random)
    while not sheet.is_full:
        for rolls_left in (2, 1, 0):
            yield (position := Position(sheet, source(None, rules.dice), rolls_left))
        boxes = list(sheet.options(position.dice))
        box = "yatzy" if "yatzy" in boxes else random.choice(boxes)
        sheet = sheet.fill(box, position.dice)


def prospects(referee):
    """The best chance, or mean, that so many throws give a goal as Hops words it."""

    def worth(goal, dice):
        if alike := re.fullmatch(r"(.+) ([1-6])s?", goal):
            return dice.count(int(alike[2])) >= (COUNTS | {"nothing but": len(dice)})[alike[1]]
        name = re.sub("^(the|an extra|a|points in) ", "", goal).replace("joker", "Yatzy")
        points = referee.score(name.lower().replace(" ", "_"), dice)
        return points if goal.startswith("points in") else points > 0

    @cache
    def prospect(goal, kept, throws):
        return sum(p * best(goal, dice, throws - 1) for dice, p in landings(kept, referee.dice))

    @cache
    def best(goal, dice, throws):
        if not throws:
            return worth(goal, dice)
        return max(prospect(goal, kept, throws) for kept in keeps_of(dice))

    return prospect


@every_house
def test_every_figure_that_hops_gives_is_true(seed, solved):
    rules, checked = solved(random_rules(seed, small=True)), 0
    referee = Referee(*random_house(seed, small=True))
    prospect = prospects(referee)
    for position in positions(rules, Random(seed)):
        lesson, left = Lesson(position), position.rolls_left
        moves = [move.choice for move in lesson.advice.moves]
        for choice in dict.fromkeys([*moves[:3], moves[-1], *position.fills()]):
            line = reason_in(lesson, choice)
            assert name_choice(position, choice) in line or line.startswith("A joker!")
            assert len(line) <= LONGEST_LINE + len("200 extra too."), line
            assert rules.bonus or "bonus" not in line
            aims = re.findall(r"((?:under |over )?\d+)% for (.+?)(?:[,.]| within)", line)
            for words, goal in aims:
                assert_says(words, prospect(goal, choice.faces, left), line)
            if tries := re.search(r"((?:under )?\d+)% of tries", line):
                assert_says(tries[1], prospect(choice.box, (), 3), line)
            mean = re.search(
                r"(?:: |or )([\w ]+?) (?:then |is safe, and throwing on |)averages ([\d.]+)\.", line
            )
            if mean and isinstance(choice, Keep):
                truth = prospect(f"points in {mean[1]}", choice.faces, left)
                assert float(mean[2]) == pytest.approx(truth, abs=0.0501), line
            assert line.count("%") == len(aims) + bool(tries), line
            checked += line.count("%")
    assert checked > 20


@every_house
def test_the_advice_within_a_turn_agrees_with_the_table_between_turns(seed, solved):
    rules = solved(random_rules(seed, small=True))
    _, *begun = dict.fromkeys(position.sheet for position in positions(rules, Random(seed)))
    for sheet in begun:
        # A turn begins with the empty keep, which is the lattice's first node.
        turn = TurnValues(Position(sheet, (), 3), shelf.table_for(rules))
        within = sheet.total + turn.keeps()[0]
        assert within == pytest.approx(expected_total(Position(sheet, (), 3)), abs=0.002)


@every_house
def test_the_review_adds_up_and_hard_hops_loses_nothing(seed, solved):
    rules, random = solved(random_rules(seed, small=True)), Random(seed)
    record = record_by(anything_goes(random), rules, bytes(32), 3, source=often_alike(random))
    for seat, claimed in zip(review_of(record).seats, record["seats"], strict=True):
        assert seat.start + seat.luck - seat.lost + seat.extra == pytest.approx(claimed["total"])
        assert len(seat.turns) == len(rules.boxes)
    [hops] = review_of(record_by(bot("hard"), rules, bytes(32))).seats
    assert (hops.lost, hops.mistakes) == (0, [])


def test_a_box_that_pays_the_same_for_any_dice_asks_for_no_high_ones(solved):
    rules = solved(rules_with("forced-scandinavian", {"one_pair": "9", "chance": "20"}))
    dice = (1, 2, 4, 5, 6)
    before_chance = Position(Sheet.of(rules, all_but(rules, "chance", "yatzy")), dice, 1)
    assert reason_for(before_chance, Keep((6,))) == "Keep the 6: Chance pays the same for any dice."
    top = Sheet.of(rules, {box.key: 0 for box in rules.boxes[:6]})
    assert reason_for(Position(top, dice, 1), Keep(())) == "Throw them all again: 91% for One pair."


def test_a_free_joker_is_offered_every_open_box(solved):
    house = {"joker": "free"} | dict.fromkeys(["three_of_a_kind", "four_of_a_kind"], "off")
    rules = solved(rules_with("classic", house))
    position = Position(Sheet.of(rules, {"yatzy": 50}), (4,) * 5, 0)
    assert len(advise(position).moves) == len(rules.boxes) - 1
    line = "A joker may go in any open box. Cross out Full house. 100 extra too."
    assert reason_for(position, Fill("full_house")) == line


@pytest.mark.parametrize(
    ("house", "sheet", "problem"),
    [
        ("large_straight:dice", "yatzy:0,sixes:0,large_straight:30", ""),
        ("large_straight:dice", "yatzy:0,large_straight:30", "Only a joker scores 30"),
        ("large_straight:dice,joker:scored", "yatzy:0,sixes:0,large_straight:30", "Only a joker"),
        ("large_straight:dice,joker:none", "large_straight:30", "It can hold 0, 15, 20."),
        ("order:top_first", "sixes:12", ""),
        ("order:top_first", "sixes:12,chance:9", "filled first, but Ones is still open"),
    ],
)
def test_the_calculator_takes_only_sheets_that_a_game_can_reach(house, sheet, problem):
    fields = {"rules": "classic", "house": house, "sheet": sheet, "dice": "12345", "rolls_left": 1}
    form = PositionForm(QueryDict(urlencode(fields)))
    assert form.is_valid() == (not problem)
    assert problem in form.errors.as_text()
