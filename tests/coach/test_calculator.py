"""What is entered in the calculator stays entered."""

import pytest

from tests.support.people import HTMX

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("before", "after", "left_out"),
    [
        (
            "dice=11666&rolls_left=1&ones=3&small_straight=30&yatzy=50&to=scandinavian",
            "rules=scandinavian&dice=11666&rolls_left=1&sheet=ones:3,yatzy:50",
            "Small straight",
        ),
        (
            "dice=11666&rolls_left=0&to=maxi",
            "rules=maxi&dice=11666&rolls_left=0&unfinished=1",
            "",
        ),
        (
            "rules=maxi&dice=116665&rolls_left=5&ones=6&twos=4&tower=0&to=classic",
            "rules=classic&dice=11666&rolls_left=2&sheet=twos:4",
            "Ones, Tower",
        ),
        (
            "ones=3&threes=9&to=forced-classic",
            "rules=forced-classic&rolls_left=2&sheet=ones:3",
            "Threes",
        ),
        (
            "dice=11666&sixes=30&yatzy=50&extra_yatzys=1&to=scandinavian",
            "rules=scandinavian&dice=11666&rolls_left=2&sheet=sixes:30,yatzy:50",
            "",
        ),
        ("dice=116665&to=maxi", "rules=maxi&dice=116665&rolls_left=2", ""),
    ],
)
def test_another_sheet_takes_over_what_it_can_hold(client, before, after, left_out):
    page = client.get(f"/calculator/?{before}", follow=True)
    assert (page.redirect_chain, page.status_code) == ([(f"/calculator/?{after}", 302)], 200)
    assert (f"this sheet: {left_out}." in page.text) if left_out else ("Left out" not in page.text)


def test_dice_that_cannot_be_read_go_along_as_typed(client):
    page = client.get("/calculator/?dice=1166x&rolls_left=x&ones=3&to=maxi", follow=True)
    assert 'value="1166x"' in page.text
    assert "<option selected>3</option>" in page.text


def test_dice_that_are_still_being_entered_have_an_address(client):
    answer = client.get("/calculator/?dice=1+1+6&ones=3&unfinished=1", headers=HTMX)
    page = client.get(answer["HX-Replace-Url"])
    assert page.status_code == 200
    assert "Add 2 more dice." in answer.text
    assert 'value="116"' in page.text
    assert "<option selected>3</option>" in page.text


def test_one_unreadable_box_does_not_empty_the_others(client):
    page = client.get("/calculator/?sheet=ones:3,twos:x,yatzy:50&rolls_left=01")
    assert page.status_code == 400
    assert "<option selected>3</option>" in page.text
    assert "<option selected>50</option>" in page.text
    assert 'value="1" checked' in page.text
