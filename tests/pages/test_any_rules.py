"""What is said of a sheet is true of it, whatever its figures and boxes."""

import re
from dataclasses import replace
from html import unescape

import pytest
from django.utils.html import strip_tags

from pages.presenters.rules import describe
from rewards.presenters import tips_for
from tests.support.houses import random_house, random_rules
from yatzy.boxes import Box, Groups
from yatzy.house import with_house
from yatzy.rules import CLASSIC, MAXI, RULES

PAGES = ("/rules/odd/", "/scorepad/blank/odd/")


@pytest.fixture
def said_of(client, db, monkeypatch):
    """All the words of the rules page, the blank sheet and Hops's tips."""

    # The forms list the sheets when they are first imported, and must not list this one.
    client.get("/rules/")

    def read(rules):
        monkeypatch.setitem(RULES, "odd", replace(rules, key="odd"))
        pages = [re.search("<main.*</main>", client.get(path).text, re.S)[0] for path in PAGES]
        tips = [caption for tip in tips_for(rules) for caption in tip.captions]
        return " ".join(unescape(strip_tags(" ".join(pages + tips).replace("<", " <"))).split())

    return read


def test_no_figure_or_box_name_of_the_usual_sheet_is_left(said_of):
    house = "bonus:77,bonus_at:84,yatzy:61,extra_yatzy:133,full_house:27,"
    rules = with_house(CLASSIC, house + "small_straight:37,large_straight:47")
    renamed = (replace(box, name=f"Pad{number}") for number, box in enumerate(rules.boxes))
    text = said_of(replace(rules, boxes=tuple(renamed)))
    for fact in (
        "77 points as soon as these boxes add up to 84. That is 4 of each number.",
        "when the Pad11 box is already filled with 61 or with 0",
        "If the Pad11 box holds 61, each joker also pays 133.",
        "only after a 61.",
        "a poor Pad0 or Pad1.",
        "Leave Pad12 open",
        "count as a Pad8? Only as a joker, once the Pad11 box is filled.",
        "444 without extra Yatzys, and 2,040 with them.",
        "1 to 5 keep a die",
        "133 each, unless Pad11 holds 0",
        "Does your Pad11 box already hold 61?",
    ):
        assert fact in text
    assert not re.findall(r"\b(?:35|63|50|40|(?<!in )100)\b", text)
    # A Yatzy is also the throw, and the game.
    assert [box.name for box in CLASSIC.boxes if box.name in text] == ["Yatzy"]
    assert "Yatzy box" not in text


@pytest.mark.parametrize(
    ("house", "said", "unsaid"),
    [
        ("bonus:0,joker:none", "340, with the best throw in every box.", "bonus"),
        ("bonus_at:75", "You get there with 4 of each number", "just enough"),
        ("bonus_at:105", "That is 5 of each number", "One more"),
        ("extra_yatzy:0", "is a joker", "extra yatzys, |also pays|on top|each, unless"),
        ("joker:none", "Not on this sheet", "joker"),
        ("yatzy:dice", "holds 5–30, each joker", r"\b50\b"),
        ("chance:off,full_house:off", "After 11 turns", "chance|full house"),
        ("chance:1,order:forced", "Anything: 1 point ", "keep fives|on average"),
        ("chance:off,order:forced", "Not on this sheet", "joker|extra yatzy"),
        ("order:forced,saved_throws:on", "saved, without limit", "keep fives"),
        ("yatzy:50+dice", "5 dice alike: 50 points plus the sum of all the dice", "holds 50"),
        ("alike:on", "Full house? Yes.", "two different|of another|only as a joker"),
        ("order:top_first", "the six top boxes first", "own top box|another top box"),
        ("joker:scored", "After a 0 there, it is an ordinary throw", "or with 0|gives it after"),
        ("joker:free", "Any open box may take it.", "must go in|boxed game"),
    ],
)
def test_what_is_not_true_of_a_sheet_is_left_out(said_of, house, said, unsaid):
    text = said_of(with_house(CLASSIC, house))
    assert said in text
    assert not re.findall(unsaid, text, re.IGNORECASE)


def test_a_sheet_with_boxes_that_count_all_dice_claims_no_rule_for_all(said_of):
    claim = "Only the dice that make the pattern count"
    assert claim in said_of(MAXI)
    assert claim not in said_of(with_house(MAXI, "one_pair:dice"))


def test_a_box_of_three_unlike_groups_is_described_whole():
    stairs = Box("stairs", "Stairs", Groups((3, 2, 1)))
    described = describe(replace(MAXI, boxes=(*MAXI.boxes, stairs)))["bottom"][-1]
    assert described.needs == "Groups of 3 + 2 + 1 dice, each of a different number"
    assert described.example_points == 27


def test_examples_score_under_random_house_rules():
    for seed in range(45):
        rules, house = random_rules(seed), random_house(seed)
        book = describe(rules)
        for box, described in zip(rules.boxes, book["top"] + book["bottom"], strict=True):
            dice = tuple(face for face, _ in described.example)
            assert (len(dice), described.example_points) == (rules.dice, box.score(dice)), house
            assert described.example_points, house
        for tip in tips_for(rules):
            assert (len(tip.dice), tip.points > 0) == (rules.dice, True), house
