"""What a player does at the table, through reloads, other keyboards and being signed out."""

from django.conf import global_settings
from playwright.sync_api import expect

from tests.accounts.members import PASSWORD
from tests.support.browsing import assert_accessible, move, roll
from tests.support.people import Person
from tests.support.tables import arrange, stored


def test_tapped_dice_outlast_a_reload_and_a_change_of_language_but_not_their_throw(open_page, ada):
    game = arrange(ada.start(), dice=(1, 2, 3, 4, 6), kept=(0,))
    page = open_page(game.get_absolute_url(), person=ada)
    kept = page.locator(".slot:has(:checked) .die")
    for die in (0, 2, 3):
        page.click(f"#die-{die}")
    page.reload()
    expect(page.locator("#die-0")).not_to_be_checked()
    page.get_by_role("button", name="Menu and settings").click()
    page.get_by_role("button", name="Svenska").click()
    expect(page.locator("html")).to_have_attribute("lang", "sv")
    expect(kept).to_have_count(2)
    roll(page)
    assert stored(game).state.turn.kept == (2, 3)

    page.click("#die-4")
    ada.post(game, "roll", keep=[1])
    ada.post(game, "score", box="chance")
    ada.post(game, "roll")
    page.reload()
    page.wait_for_load_state()
    expect(kept).to_have_count(0)


def test_the_keys_work_on_any_keyboard(open_page, ada):
    game = ada.start()
    page = open_page(game.get_absolute_url(), person=ada)
    devtools = page.context.new_cdp_session(page)

    def press(key, code):
        for kind in ("keyDown", "keyUp"):
            devtools.send("Input.dispatchKeyEvent", {"type": kind, "key": key, "code": code})

    move(page, lambda: press("\u043a", "KeyR"))  # Russian
    press("é", "Digit2")  # French
    press("\u0663", "Digit3")  # Arabic
    press("5", "Numpad5")
    press("p", "KeyR")  # On a Dvorak keyboard the letter counts, and not its place.
    press("4", "Digit4")
    move(page, lambda: press("r", "KeyO"))
    assert stored(game).state.turn.kept == (1, 2, 3, 4)


def test_someone_who_is_signed_out_elsewhere_is_led_back_to_their_seat(open_page, settings):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS  # Those that the site knows.
    asa = Person("Åsa", password=PASSWORD)
    game = asa.start("bots")
    page = open_page(game.get_absolute_url(), person=asa, size=(360, 640))
    asa.client.post("/accounts/logout/")
    page.click("#roll")
    expect(page.locator(".seat-lost")).to_contain_text("You have been signed out")
    page.errors.clear()
    assert_accessible(page)
    page.get_by_role("link", name="Sign in").click()
    page.fill("[name=login]", "Åsa")
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    roll(page)
