"""A family's own rules, from making them to reading its book."""

from playwright.sync_api import expect

from games.models import Game
from tests.browser.test_book import finish
from tests.support.browsing import assert_accessible, play_turn
from tests.support.people import Person
from tests.support.services import wait_for
from yatzy.solver import has_table

# With the top boxes first there are few positions, so these are solved in a moment.
OURS = "bonus:25,yatzy:50+dice,order:top_first"


def make_our_rules(page):
    page.click("#says-bonus")
    page.get_by_label("Bonus points").fill("25")
    page.click("#says-yatzy")
    page.check("[name=yatzy][value='N+dice']")
    page.click("#says-order")
    page.get_by_label("The six top boxes are filled before any other.").check()


def press(page, name):
    with page.expect_navigation():
        page.locator("main :is(a, button)").get_by_text(name, exact=True).click()


def test_a_family_makes_its_rules_plays_hard_hops_keeps_two_nights_and_reads_its_book(open_page):
    mormor = Person()
    page = open_page(person=mormor)
    page.click("#choices > summary")
    press(page, "House rules")
    page.get_by_role("link", name="Scandinavian 5 dice").first.click()
    make_our_rules(page)
    expect(page.locator("#tally")).to_have_text("3 changes")
    expect(page.locator("#result .is-changed")).to_contain_text(["25 points for", "50 + all dice"])
    assert_accessible(page)
    page.reload()
    expect(page.locator("#tally")).to_have_text("3 changes")
    press(page, "Use these rules")
    page.get_by_label("A name for these rules").fill("Mormor’s rules")
    press(page, "Keep")
    link = page.input_value("#rules-link")

    press(page, "Play with these rules")
    expect(page.get_by_text("on no leaderboard")).to_be_visible()
    page.check("[name=level][value=hard]")
    press(page, "Start")
    game = Game.objects.get()
    assert game.setup.house == OURS
    wait_for(lambda: has_table(game.rules), seconds=90)
    page.get_by_role("button", name="Mormor’s rules").click()
    expect(page.locator("#house-rules")).to_contain_text("The bonus is 25 points, not 50.")
    assert_accessible(page)
    page.keyboard.press("Escape")
    for _ in game.rules.boxes:
        play_turn(page)
    expect(page.locator("#standing")).to_contain_text("on no leaderboard")
    review = page.request.get(f"/api/v1/games/{game.pk}/review/").json()
    assert review["seats"][1]["lost"] < 1e-6 < review["seats"][0]["lost"]

    page.goto("/scorepad/")
    page.get_by_label("Mormor’s rules").check()
    page.fill("[name=name_1]", "Mormor")
    page.fill("[name=name_2]", "Bo")
    press(page, "Start")
    finish(page, mormor, [20, 25])
    with page.expect_navigation():
        page.click("#again")
    finish(page, mormor, [29, 12])
    page.goto("/book/")
    expect(page.locator("main")).to_contain_text("Mormor’s rules")
    expect(page.locator(".book-records")).to_contain_text("Mormor’s 29")
    page.click(".portraits a:has-text('Bo')")
    expect(page.locator(".standing dd")).to_have_text(["2", "1", "25", "18.5"])

    cousin = open_page(link)
    expect(cousin.locator("h1")).to_have_text("Mormor’s rules")
    expect(cousin.locator(".differences li")).to_have_count(3)


def test_rules_are_made_without_javascript(open_page):
    page = open_page("/house-rules/change/?rules=scandinavian", java_script_enabled=False)
    make_our_rules(page)
    press(page, "Show the sheet")
    expect(page.locator("#result .differences li")).to_have_count(3)
    press(page, "Use these rules")
    press(page, "Play with these rules")
    expect(page.locator(f"#start [value='scandinavian,{OURS}']")).to_be_checked()


def test_a_wrong_number_is_named_and_a_lost_answer_loses_nothing(open_page):
    page = open_page("/house-rules/change/?rules=classic")
    page.click("#says-bonus")
    page.get_by_label("Bonus points").fill("500")
    expect(page.locator("#tally")).to_contain_text("from 0 to 200")
    page.route("**/change/*", lambda route: route.abort(), times=1)
    page.get_by_label("Bonus points").fill("50")
    expect(page.locator("#unreachable")).to_be_visible()
    press(page, "Use these rules")
    expect(page.locator(".differences")).to_have_text("The bonus is 50 points, not 35.")
    page.errors.clear()
