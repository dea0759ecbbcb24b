"""Two taps, or a request sent again, do what one would have done."""

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.models import Game
from tests.accounts.members import PASSWORD
from tests.rewards.support import use_up_throws
from tests.support.browsing import move, roll
from tests.support.tables import arrange, stored

# The page's own idea of when a tap was made, so that a busy machine can't stretch a double tap.
AGE_LAST_TAP = """(ms) => addEventListener("pointerdown", () => {
    const tap = JSON.parse(sessionStorage["last-tap"]);
    sessionStorage["last-tap"] = JSON.stringify({ ...tap, at: Date.now() - ms });
}, { once: true })"""
COUNT_CLICKS = '() => { window.clicks = 0; document.addEventListener("click", () => clicks++) }'


def tap(page, selector):
    box = page.locator(selector).bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(*spot)
    return spot


def is_taken(page, spot, ms_after_the_last):
    page.evaluate(AGE_LAST_TAP, ms_after_the_last)
    page.evaluate(COUNT_CLICKS)
    page.touchscreen.tap(*spot)
    return page.evaluate("clicks") > 0


def test_a_control_that_has_just_appeared_under_the_finger_ignores_it(open_page, ada):
    game = arrange(ada.start(), dice=(1, 2, 3, 4, 6))
    page = open_page(game.get_absolute_url(), person=ada, has_touch=True, double_taps=True)

    spot = tap(page, "#box-yatzy")
    expect(page.locator(".is-asking")).to_be_visible()
    assert not is_taken(page, spot, 120)
    assert stored(game).version == 0
    move(page, lambda: is_taken(page, spot, 800))
    assert stored(game).state.mover.sheet.filled == {"yatzy": 0}

    spot = tap(page, "#roll")
    expect(page.locator("#die-0")).to_be_enabled()
    assert not is_taken(page, spot, 400)
    assert stored(game).state.turn.throws == 1

    # Neighbours that were there all along can be tapped as fast as anyone likes.
    first, second = (page.locator(f"#die-{index}").bounding_box() for index in (0, 1))
    page.touchscreen.tap(first["x"] + first["width"] - 3, first["y"] + 30)
    assert is_taken(page, (second["x"] + 3, second["y"] + 30), 0)
    expect(page.locator("[name=keep]:checked")).to_have_count(2)


def test_so_does_a_control_on_the_next_page(open_page, ada):
    game = use_up_throws(ada, ada.start())
    watching = ada.post(game, "extra-roll/start", tip=1).url
    page = open_page(watching, person=ada, has_touch=True, double_taps=True)
    expect(page.locator("#claim")).to_be_enabled()
    x, y = tap(page, "#claim")
    expect(page.locator("#roll.primary")).to_be_visible()
    page.wait_for_load_state()
    assert (
        page.evaluate("([x, y]) => document.elementFromPoint(x, y).closest('button').id", [x, y])
        == "roll"
    )
    assert not is_taken(page, (x, y), 300)
    assert stored(game).state.turn.rolls_left == 1


def test_without_scripts_a_new_page_is_covered_for_a_moment(open_page, ada):
    game = arrange(ada.start(), dice=(1, 2, 3, 4, 6))
    page = open_page(game.get_absolute_url(), person=ada, java_script_enabled=False)
    # Finished animations are not listed, so this one is held at its start.
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.reload()
    box = page.locator("#box-chance").bounding_box()
    spot = [box["x"] + 5, box["y"] + 5]
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).tagName", spot) == "BODY"
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    move(page, page.locator("#box-chance").click)


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_a_form_whose_answer_was_lost_is_done_once(open_page, scripts):
    page = open_page(java_script_enabled=scripts)

    def send_twice(address, button):
        def lose_the_answer(route):
            route.fetch(max_redirects=0)
            # With a 204 the browser stays on the page, as it does while it waits.
            route.fulfill(status=204)

        page.route(address, lose_the_answer, times=1)
        with page.expect_response(address):
            button.click(no_wait_after=True)
        button.click()
        page.wait_for_load_state()

    send_twice("**/games/new/", page.get_by_role("button", name="Play", exact=True))
    expect(page).to_have_url(Game.objects.get().get_absolute_url())

    page.goto("/accounts/signup/")
    for name, value in {"username": "Åsa", "password1": PASSWORD, "password2": PASSWORD}.items():
        page.fill(f"[name={name}]", value)
    send_twice("**/accounts/signup/", page.locator("main button.primary"))
    page.goto("/accounts/")
    expect(page.locator("main")).to_contain_text("Åsa")
    assert User.objects.get().player.seats.count() == 1


def test_the_same_wish_made_anew_is_done_anew(open_page):
    page = open_page()
    for count in (1, 2):
        page.get_by_role("button", name="Play", exact=True).click()
        page.wait_for_url("**/games/*/")
        assert Game.objects.count() == count
        page.go_back()


def test_a_move_carries_the_same_mark_until_it_is_answered(open_page, ada):
    page, marks = open_page(ada.start().get_absolute_url(), person=ada), []
    page.on(
        "request", lambda sent: sent.method == "POST" and marks.append(sent.post_data_json["once"])
    )
    page.route("**/roll/", lambda route: route.abort(), times=1)
    page.click("#roll")
    expect(page.locator("#line")).to_contain_text("didn’t answer")
    page.errors.clear()
    expect(page.locator("#line")).to_have_text("Roll the dice to begin!")
    expect(page.locator(".is-notice")).to_have_count(0)
    roll(page)
    roll(page)
    assert marks[0] == marks[1] != marks[2]
