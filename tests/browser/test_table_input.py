"""What a player does at the table before the site hears of it."""

from playwright.sync_api import expect

from tests.support.browsing import move, roll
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
    page = open_page(game.get_absolute_url(), person=ada, reduced_motion="reduce")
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
