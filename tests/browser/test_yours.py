"""A player's own look and feel."""

from playwright.sync_api import expect

from tests.support.browsing import assert_accessible, roll
from tests.support.tables import arrange, stored

LIGHT, DARK = "#11574a", "#0a2622"
NOTE_BUZZES = "() => { window.buzzes = []; navigator.vibrate = (buzz) => buzzes.push(buzz); }"


def water(page):
    return page.evaluate("getComputedStyle(document.body).getPropertyValue('--water').trim()")


def pick(page, name, value):
    with page.expect_response("**/settings/*"):
        page.check(f"[name={name}][value={value}]")


def test_a_choice_shows_at_once_and_outranks_the_device(open_page, ada):
    page = open_page("/settings/", person=ada, color_scheme="dark")
    assert water(page) == DARK
    choices = {"theme": "light", "dice_style": "cherry", "creature": "bee", "colour": "sand"}
    for name, value in [("creature", "owl"), *choices.items()]:
        page.check(f"[name={name}][value={value}]")
    assert water(page) == LIGHT
    expect(page.locator(".own-face .in-sand [src*=bee]")).to_be_visible()
    expect(page.locator(".htmx-request")).to_have_count(0)
    expect(page.locator("#saving")).to_have_text("Your settings are saved.")
    assert_accessible(page)
    assert {name: getattr(ada.player, name) for name in choices} == choices


def test_without_scripts_the_look_is_saved_and_leads_back_to_the_game(open_page, ada):
    game = arrange(ada.start(), dice=(6, 2, 5, 1, 2))
    page = open_page(game.get_absolute_url(), person=ada, java_script_enabled=False)
    page.get_by_label("Menu and settings").click()
    page.get_by_role("link", name="Your look").click()
    page.check("[name=theme][value=dark]")
    page.check("[name=sorted_dice]")
    page.get_by_role("button", name="Save").click()
    page.wait_for_url(f"**{game.get_absolute_url()}")
    assert water(page) == DARK
    assert sorted(range(5), key=lambda die: left_of(page, die)) == [3, 1, 4, 2, 0]


def left_of(page, die):
    return page.locator(f"#die-{die}").bounding_box()["x"]


def test_a_choice_that_got_no_answer_can_be_saved_again(open_page, ada):
    page = open_page("/settings/", person=ada)
    pick(page, "theme", "dark")
    expect(page.locator("#saving")).to_have_text("Your settings are saved.")
    page.route("**/settings/", lambda route: route.abort(), times=1)
    page.check("[name=theme][value=device]")
    expect(page.locator("#saving")).to_contain_text("may not be saved")
    page.errors.clear()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("main > .notice")).to_have_text("Your settings are saved.")
    assert ada.player.theme == "device"


def test_sorted_dice_keep_what_was_pointed_at_and_only_a_chosen_buzz_is_felt(open_page, ada):
    game = arrange(ada.start(), dice=(6, 2, 5, 1, 2))
    page = open_page(game.get_absolute_url(), person=ada)
    page.evaluate(NOTE_BUZZES)
    page.click("#die-2")
    assert page.evaluate("buzzes") == []

    page.get_by_label("Menu and settings").click()
    for name in ("sorted_dice", "vibration"):
        with page.expect_response("**/settings/"):
            page.check(f"[name={name}]")
    page.keyboard.press("Escape")
    page.keyboard.press("1")
    expect(page.locator("#die-3")).to_be_checked()
    assert page.evaluate("buzzes.length") == 1

    page.reload()
    roll(page)
    dice = stored(game).state.turn.dice
    assert stored(game).state.turn.kept == (2, 3)
    assert [dice[die] for die in sorted(range(5), key=lambda die: left_of(page, die))] == sorted(
        dice
    )
