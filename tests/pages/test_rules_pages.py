import pytest

from pages.presenters.rules import describe
from yatzy.rules import RULES


@pytest.mark.parametrize(
    ("key", "highest", "with_extras"),
    [
        ("classic", 375, 1575),
        ("forced-classic", 375, 475),
        ("scandinavian", 374, 374),
        ("forced-scandinavian", 374, 374),
        ("maxi", 649, 649),
    ],
)
def test_the_highest_scores_are_worked_out(key, highest, with_extras):
    assert (RULES[key].highest_plain_score, RULES[key].highest_score) == (highest, with_extras)


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_each_page_describes_its_own_sheet(client, db, rules):
    text = client.get(f"/rules/{rules.key}/").text
    assert all(f"<b>{box.name}</b>" in text for box in rules.boxes)
    assert f"{rules.bonus} points as soon as these boxes add up to {rules.bonus_threshold}" in text
    assert ("We follow the boxed game" in text) == rules.jokers
    assert ("are saved, without limit" in text) == rules.saves_throws
    book = describe(rules)
    for box in book["top"] + book["bottom"]:
        assert (len(box.example), box.example_points > 0) == (rules.dice, True)


def test_an_unknown_sheet_is_a_404(client, db):
    assert client.get("/rules/poker/").status_code == 404
