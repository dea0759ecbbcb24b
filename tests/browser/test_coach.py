import re
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from tests.support.browsing import assert_accessible, move, roll
from tests.support.tables import all_but, arrange, play_out, stored
from yatzy.position import Fill
from yatzy.rules import CLASSIC
from yatzy.solver import advise

SMALL_PHONE = (360, 640)


def turn_teaching_on(page):
    page.get_by_role("switch", name="Teach me").click()
    expect(page.get_by_text("not count for the leaderboards")).to_be_visible()
    move(page, page.get_by_role("button", name="Yes, teach me").click)


def test_hops_teaches_and_nothing_moves(open_page, ada):
    game = arrange(ada.start(), dice=(5, 2, 5, 3, 4), sheets={0: {"small_straight": 30}})
    page = open_page(game.get_absolute_url(), person=ada, size=SMALL_PHONE, sparing=False)
    before = page.locator("#roll").bounding_box()
    page.click("#teach")
    assert_accessible(page)
    page.get_by_role("button", name="Not now").click()
    assert not stored(game).seating[0].assisted

    turn_teaching_on(page)
    expect(page.locator("#teach-question")).to_be_hidden()
    expect(page.locator("#line")).to_contain_text("Keep 2-3-4-5: 56% for the Large straight.")
    expect(page.locator(".slot.is-marked")).to_have_count(4)
    assert page.locator("#roll").bounding_box() == before
    assert_accessible(page)

    page.get_by_role("button", name="Why?").click()
    expect(page.locator("#why li")).to_have_count(4)
    assert_accessible(page)
    page.get_by_role("link", name="Every move").click()
    expect(page.locator(".hops-says")).to_contain_text("Keep 2-3-4-5")


def test_a_long_reason_fits_the_line(open_page, ada):
    sheet = all_but(CLASSIC, "small_straight", "large_straight", "three_of_a_kind")
    game = arrange(ada.start(), dice=(1, 1, 2, 2, 6), rolls_left=0, sheets={0: sheet})
    page = open_page(game.get_absolute_url(), person=ada, size=SMALL_PHONE)
    turn_teaching_on(page)
    expect(page.locator("#line")).to_contain_text("the cheapest to lose")
    assert page.locator("#line").bounding_box()["height"] <= 56


def test_a_remark_and_its_reasons_outlast_the_bots_turn(open_page, ada):
    # Without a due time the bot waits, and the test moves for it.
    game = ada.start("bots")
    ada.post(game, "teach", on=1, confirm=1)
    play_out(game, until=lambda state: state.turn.dice)
    worst = [m.choice for m in advise(stored(game).state.position).moves if type(m.choice) is Fill]
    with patch("games.services.schedule.set_due_time"):
        ada.post(game, "score", box=worst[-1].box, confirm=1)
    page = open_page(game.get_absolute_url(), person=ada)
    page.get_by_role("button", name="Why?").click()
    play_out(game, until=lambda state: state.turn.seat == 0)
    expect(page.locator("#roll.primary")).to_be_visible()
    expect(page.locator("#why")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#line")).to_contain_text("gave away")
    roll(page)
    expect(page.locator("#why")).to_be_hidden()


def test_teach_me_and_the_calculator_need_no_javascript(open_page, ada):
    page = open_page(ada.start().get_absolute_url(), person=ada, java_script_enabled=False)
    turn_teaching_on(page)
    roll(page)
    page.get_by_role("button", name="Why?").click()
    page.get_by_role("button", name="Close").click()
    move(page, page.locator("#teach").click)
    expect(page.locator("#teach")).to_have_attribute("aria-checked", "false")

    page.goto("/calculator/")
    page.select_option("#box-ones", "3")
    page.get_by_label("Your dice").fill("1 1 6 6 6")
    page.get_by_role("button", name="Rank the moves").click()
    expect(page).to_have_url(re.compile("dice=11666&rolls_left=2&sheet=ones:3#answer$"))
    expect(page.locator(".hops-says")).to_contain_text("Keep 6-6-6")


def test_a_position_is_tapped_in_and_shared(open_page):
    page = open_page("/calculator/", size=SMALL_PHONE)
    page.select_option("#box-ones", "3")
    page.select_option("#box-yatzy", "50")
    for face in "12166":
        page.get_by_role("button", name=f"Add a {face}").click()
    page.get_by_role("button", name="Take away the 2").click()
    page.get_by_role("button", name="Add a 6").click()
    expect(page).to_have_url(re.compile("dice=11666&rolls_left=2&sheet=ones:3,yatzy:50$"))
    expect(page.locator(".moves .is-best")).to_contain_text("323.4")
    expect(page.locator("#summary")).to_have_text("2 boxes, 53 points")

    shared = open_page(page.input_value("#link"))
    expect(shared.locator(".moves .is-best")).to_contain_text("323.4")
    shared.get_by_label("Your dice").fill("11667")
    expect(shared.locator("#answer")).to_contain_text("A die shows 1 to 6, not “7”.")
    assert_accessible(shared)
    shared.errors[:] = [error for error in shared.errors if "400" not in error]


@pytest.mark.parametrize("has_script", [True, False])
def test_the_calculator_keeps_its_position(open_page, has_script):
    def expect_position(dice):
        expect(page.locator("#dice")).to_have_value(dice)
        expect(page.locator("#box-twos")).to_have_value("6")
        expect(page.locator("[name=rolls_left]:is(:checked, [type=number])")).to_have_value("1")

    page = open_page("/calculator/", java_script_enabled=has_script)
    page.select_option("#box-twos", "6")
    page.check("[name=rolls_left][value='1']")
    page.fill("#dice", "116")
    page.get_by_role("button", name="Scandinavian", exact=True).click()
    expect(page).to_have_title(re.compile("^Scandinavian"))
    expect_position("116")

    page.fill("#dice", "11666")
    page.press("#dice", "Enter")
    expect(page.locator(".moves")).to_be_visible()
    page.get_by_role("button", name="Suomi").click()
    expect(page.locator("html")).to_have_attribute("lang", "fi")
    expect_position("11666")

    page.get_by_role("button", name="Maxi").click()
    expect(page).to_have_title(re.compile("Maxi"))
    expect_position("11666")
    page.go_back()
    expect(page.locator(".moves")).to_be_visible()
    expect_position("11666")
    if has_script:
        page.route("**/calculator/?*", lambda route: route.abort(), times=1)
        page.fill("#dice", "55")
        expect(page.locator("#unreachable")).to_be_visible()
        page.errors.clear()
        page.reload()
        expect_position("55")


@pytest.mark.parametrize("has_script", [True, False])
def test_hops_says_to_let_go_for_as_long_as_dice_are_kept(open_page, ada, has_script):
    game = ada.start(rules="forced-classic")
    arrange(game, dice=(4, 4, 4, 2, 3), kept=(0, 1, 2), rolls_left=1)
    ada.post(game, "teach", on=1, confirm=1)
    page = open_page(game.get_absolute_url(), person=ada, java_script_enabled=has_script)
    expect(page.locator("#line")).to_contain_text("Throw them all again")
    reminder = page.locator("#line").get_by_text("Let go of the kept dice first.")
    for position in range(3):
        expect(reminder).to_be_visible()
        page.uncheck(f"#die-{position}")
    expect(reminder).to_be_hidden()
    page.check("#die-4")
    expect(reminder).to_be_visible()
