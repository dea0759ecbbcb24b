import json

from playwright.sync_api import expect

from tests.accounts.members import PASSWORD
from tests.support.browsing import assert_accessible, roll, start_game

SMALLEST = (360, 640)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_heading(page, text):
    expect(page.get_by_role("heading", level=1)).to_have_text(text)
    page.wait_for_load_state()


def check_page(page):
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def test_from_guest_to_member_and_back(open_page):
    page = open_page(size=SMALLEST)
    start_game(page, "solo")
    roll(page)
    first_game = page.url

    page.goto("/")
    page.get_by_role("link", name="Sign in").first.click()
    page.get_by_role("link", name="Sign up").click()
    expect(page.get_by_text("1 game in progress")).to_be_visible()
    for name, said in (("Hops", "belongs to a bot"), ("Åsa", "You are signed in as Åsa.")):
        page.get_by_label("Name", exact=True).fill(name)
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        page.get_by_label("Password again").fill(PASSWORD)
        check_page(page)
        press(page, "Sign up")
        expect(page.get_by_text(said)).to_be_visible()
        page.wait_for_load_state()
    page.goto(first_game)
    roll(page)

    page.goto("/accounts/")
    press(page, "Sign out")
    expect(page.get_by_text("You are signed out.")).to_be_visible()
    start_game(page, "solo")
    roll(page)
    page.goto("/accounts/login/")
    page.get_by_label("Name or email").fill("åsa")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    expect_heading(page, "Are these your games?")
    check_page(page)
    press(page, "Yes, they are mine")

    page.get_by_role("link", name="Your account, Åsa").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download everything").click()
    assert len(json.loads(download.value.path().read_bytes())["games"]) == 2

    page.get_by_role("link", name="Delete your account").click()
    page.get_by_label("Your password").fill(PASSWORD)
    press(page, "Delete my account")
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()


def test_a_switch_at_the_table_changes_only_itself(open_page, ada):
    page = open_page(ada.start().get_absolute_url(), person=ada)
    ada.client.post("/settings/", {"sound": "on", "fast_bots": "on"})
    page.locator("button[popovertarget=menu]").first.click()
    for wanted in (False, True):
        with page.expect_response("**/settings/"):
            page.get_by_role("switch", name="Sound").set_checked(wanted)
        player = ada.player
        assert (player.sound, player.fast_bots, player.reactions) == (wanted, True, False)


def switch_to(page, language):
    page.click(f".languages [value={language}]")
    expect(page.locator("html")).to_have_attribute("lang", language)
    page.wait_for_load_state()


def test_a_change_of_language_keeps_the_page_and_what_was_entered(open_page):
    page = open_page()
    page.click("#choices > summary")
    for choice in ("local", "maxi"):
        page.check(f".start [type=radio][value={choice}]")
    page.fill("[name=name_1]", "Hops")
    page.evaluate("history.replaceState(null, '', '/?from=script')")
    switch_to(page, "sv")
    assert page.url.endswith("/?from=script")
    with page.expect_response("**/games/new/") as refusal:
        page.click(".start-bar button")
    assert refusal.value.status == 400
    page.wait_for_url("**/games/new/")
    page.errors.clear()
    switch_to(page, "en")
    for choice in ("local", "maxi"):
        expect(page.locator(f".start [type=radio][value={choice}]")).to_be_checked()
    expect(page.locator("[name=name_1]")).to_have_value("Hops")

    page.goto("/accounts/signup/?next=/rules/")
    page.fill("[name=username]", "Åsa")
    page.fill("[name=password1]", PASSWORD)
    page.evaluate("addEventListener('submit', () => (name = JSON.stringify(sessionStorage)))")
    switch_to(page, "fi")
    stored = page.evaluate("name")
    assert ("Åsa" in stored, PASSWORD in stored) == (True, False)
    expect(page.locator("[name=username]")).to_have_value("Åsa")
    expect(page.locator("[name=password1]")).to_have_value("")
    assert page.url.endswith("/accounts/signup/?next=/rules/")
