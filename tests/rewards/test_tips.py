"""The figures here were worked out on paper, apart from the code that words the tips."""

import pytest

from rewards.presenters import tip_for, tips_for
from tests.support.tables import all_but
from yatzy.rules import CLASSIC, RULES
from yatzy.sheet import Sheet


def said_about(rules_key, box):
    tips = tips_for(RULES[rules_key])
    return " ".join(caption for tip in tips if tip.box.key == box for caption in tip.captions)


@pytest.mark.parametrize(
    ("rules", "box", "facts"),
    [
        ("classic", "large_straight", ["Either a 1 or a 6", "33 times"]),
        ("scandinavian", "large_straight", ["Only a 6", "17 times"]),
        ("scandinavian", "small_straight", ["Only a 1", "17 times"]),
        ("maxi", "small_straight", ["Only a 1", "31 times"]),
        ("classic", "full_house", ["33 times"]),
        ("maxi", "full_house", ["56 times"]),
        ("maxi", "maxi_yatzy", ["Maxi Yatzy", "17 times", "31 times"]),
        ("classic", "sixes", ["63 points", "bonus of 35", "3 dice"]),
        ("forced-scandinavian", "sixes", ["42 points", "bonus of 50", "2 dice"]),
        ("maxi", "sixes", ["84 points", "bonus of 100", "4 dice"]),
        ("classic", "fives", ["hold 50", "100 points"]),
        ("forced-classic", "chance", ["hold 50", "100 points"]),
    ],
)
def test_a_tip_is_true_of_its_sheet(rules, box, facts):
    for fact in facts:
        assert fact in said_about(rules, box)


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_each_tip_shows_a_throw_that_scores_on_this_sheet(rules):
    tips = list(tips_for(rules))
    for tip in tips:
        assert len(tip.dice) == rules.dice
        assert tip.points > tip.box.score(tip.thrown)
    titles = [tip.title for tip in tips]
    assert ("A second Yatzy" in titles) == rules.jokers
    assert ("Save a throw" in titles) == rules.saves_throws


def test_tips_vary_and_prefer_open_boxes():
    def boxes(sheet):
        return {tip_for(sheet, variety=number).box.key for number in range(10)}

    assert len(boxes(Sheet.of(CLASSIC))) == 6
    assert boxes(Sheet.of(CLASSIC, all_but(CLASSIC, "full_house"))) == {"full_house"}
    assert len(boxes(Sheet.of(CLASSIC, all_but(CLASSIC, "ones")))) == 6
