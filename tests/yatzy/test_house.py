"""Rules as values, and house rules as their text."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yatzy.boxes import Box, Straight, Sum
from yatzy.errors import BadSetup
from yatzy.house import READY_MADE, house_of, options_of, with_house
from yatzy.rules import CLASSIC, FORCED_CLASSIC, MAXI, RULES, SCANDINAVIAN
from yatzy.sheet import Sheet


def with_box(rules, key, /, **changes):
    boxes = (replace(box, **changes) if box.key == key else box for box in rules.boxes)
    return replace(rules, boxes=tuple(boxes))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (CLASSIC, replace(CLASSIC, key="boxed", name="Boxed")),
        (CLASSIC, with_box(CLASSIC, "chance", name="Luck")),
        (FORCED_CLASSIC, with_house(CLASSIC, "order:forced,bonus_at:42")),
        (with_house(CLASSIC, "joker:none"), with_house(CLASSIC, "joker:none,extra_yatzy:0")),
        (with_house(MAXI, "bonus:0"), with_house(MAXI, "bonus:0,bonus_at:9")),
    ],
)
def test_rules_that_play_alike_are_equal(one, other):
    assert one == other
    assert (hash(one), one.fingerprint) == (hash(other), other.fingerprint)


def test_a_box_under_another_key_takes_other_moves_but_the_same_table():
    rekeyed = with_box(CLASSIC, "chance", key="luck")
    assert rekeyed != CLASSIC
    assert rekeyed.fingerprint == CLASSIC.fingerprint


@pytest.mark.parametrize(
    ("sheet", "text", "canonical"),
    [
        (CLASSIC, " Yatzy : 60, BONUS:25,", "bonus:25,yatzy:60"),
        (CLASSIC, "bonus:35,order:free,joker:forced,chance:dice,three_of_a_kind:dice", ""),
        (SCANDINAVIAN, "full_house:dice,small_straight:dice,one_pair:dice", "one_pair:dice"),
        (MAXI, "castle:dice,full_house:dice", "full_house:dice"),
        (CLASSIC, "extra_yatzy:100,joker:none", "joker:none"),
        (CLASSIC, "bonus_at:50,bonus:0", "bonus:0"),
        (FORCED_CLASSIC, "order:free", "order:free"),
        (FORCED_CLASSIC, "joker:free", ""),
        (FORCED_CLASSIC, "extra_yatzy:0", "joker:none"),
        (FORCED_CLASSIC, "chance:off,joker:scored,extra_yatzy:7", "chance:off"),
        (CLASSIC, "order:top_first,joker:free", "order:top_first"),
        (CLASSIC, "alike:on,full_house:off", "full_house:off"),
        (CLASSIC, "large_straight:5+dice", "large_straight:5+dice"),
        (SCANDINAVIAN, "large_straight:5+dice,alike:off", "large_straight:25"),
        (SCANDINAVIAN, "large_straight:190+dice", "large_straight:190+dice"),
        (
            MAXI,
            "large_straight:5+dice,full_straight:9+dice",
            "large_straight:5+dice,full_straight:30",
        ),
        (
            MAXI,
            "five_of_a_kind:off,tower:off,full_straight:30,bonus:50,saved_throws:off",
            "bonus:50,five_of_a_kind:off,full_straight:30,tower:off,saved_throws:off",
        ),
    ],
)
def test_house_rules_have_one_spelling(sheet, text, canonical):
    assert house_of(with_house(sheet, text)) == canonical


@pytest.mark.parametrize("ready", READY_MADE, ids=lambda ready: ready.key)
def test_a_ready_made_set_is_in_its_canonical_spelling(ready):
    assert house_of(ready.rules) == ready.house


def test_house_rules_change_the_play():
    rules = with_house(CLASSIC, "bonus:9,bonus_at:5,full_house:dice,chance:off,extra_yatzy:7")
    sheet = Sheet.of(rules, {"yatzy": 50})
    assert "chance" not in sheet.options((1, 2, 3, 4, 6))
    assert sheet.options((2, 2, 3, 3, 3))["full_house"] == 13
    assert sheet.fill("ones", (1,) * 5).total == 50 + 5 + 9 + 7
    assert with_house(CLASSIC, "joker:none").highest_score == 375
    assert with_house(CLASSIC, "large_straight:dice").highest_score == 1575 - 40 + 30


@st.composite
def changed_rules(draw):
    sheet = draw(st.sampled_from(list(RULES.values())))
    options = options_of(sheet)
    chosen = draw(st.lists(st.sampled_from(list(options)), unique=True))
    # The words are few beside the numbers, and the last values of an option.
    values = [draw(st.sampled_from(list(options[option])[::-1])) for option in chosen]
    pairs = dict(zip(chosen, values, strict=True))
    if pairs.get("joker") == "none":
        pairs.pop("extra_yatzy", None)
    return with_house(sheet, ",".join(map(":".join, pairs.items())))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(changed_rules())
def test_what_is_written_reads_back_and_plays_the_same(rules):
    read = with_house(RULES[rules.key], house_of(rules))
    assert read == rules
    for dice in [(1, 2, 3, 4, 5, 6), (2, 2, 3, 3, 3, 6), (4,) * 6, (6, 5, 4, 3, 2, 2)]:
        assert Sheet.of(read).options(dice[: rules.dice]) == Sheet.of(rules).options(
            dice[: rules.dice]
        )


@pytest.mark.parametrize(
    ("sheet", "text", "words"),
    [
        (CLASSIC, "bonus:201", '"bonus" takes 0–200'),
        (CLASSIC, "bonus", '"bonus" takes'),
        (CLASSIC, "bonus:²", '"bonus" takes'),
        (CLASSIC, "bonus_at:106", '"bonus_at" takes 1–105'),
        (CLASSIC, "chance:0", '"chance" takes 1–200, dice, 1–200.dice, off'),
        (MAXI, "maxi_yatzy:off", r'"maxi_yatzy" takes 1–200, dice, 1–200\+dice\.'),
        (CLASSIC, "order:any", '"order" takes free, forced'),
        (CLASSIC, "ones:5", 'no house rule "ones"'),
        (CLASSIC, "tower:off", 'no house rule "tower"'),
        (SCANDINAVIAN, "joker:none", 'no house rule "joker"'),
        (CLASSIC, "bonus:1,bonus:2", '"bonus" is given twice'),
        (CLASSIC, "yatzy:0+dice", '"yatzy" takes'),
        (CLASSIC, "joker:none,extra_yatzy:50", '"joker:none" and "extra_yatzy:50" contradict'),
        (CLASSIC, "," * 601, "at most 600"),
    ],
)
def test_a_wrong_house_rule_is_named(sheet, text, words):
    with pytest.raises(BadSetup, match=words):
        with_house(sheet, text)


@pytest.mark.parametrize(
    "rules",
    [
        replace(CLASSIC, key="unknown"),
        replace(CLASSIC, bonus=500),
        replace(CLASSIC, dice=6),
        replace(CLASSIC, boxes=CLASSIC.boxes[1:]),
        replace(CLASSIC, boxes=(*CLASSIC.boxes, Box("leap", "Leap", Straight(3), 12))),
        replace(SCANDINAVIAN, jokers=True),
        with_box(CLASSIC, "three_of_a_kind", pays=Sum.MATCHED),
        with_box(CLASSIC, "small_straight", needs=Straight(3)),
    ],
)
def test_rules_that_no_house_rules_describe_are_refused(rules):
    with pytest.raises(BadSetup, match="can’t be written"):
        house_of(rules)
