import pytest
from playwright.sync_api import expect

from tests.support.browsing import assert_accessible, move, play_turn, roll
from tests.support.tables import all_but, arrange, play_out, stored
from yatzy.rules import CLASSIC, RULES

LAYOUT = """() => [...document.querySelectorAll(".row, .slot, #roll, .tab")]
    .map((element) => JSON.stringify(element.getBoundingClientRect()))"""


def test_keeping_asking_and_taking_back(open_page, ada):
    game = arrange(ada.start(), dice=(1, 2, 3, 4, 6))
    page = open_page(game.get_absolute_url(), person=ada)
    page.click("#die-2")
    expect(page.locator(".keep-tag:visible")).to_have_count(1)
    assert stored(game).version == 0

    page.click("#box-yatzy")
    expect(page.locator("#line")).to_contain_text("Write 0 in Yatzy?")
    expect(page.locator("#die-2")).to_be_checked()
    move(page, page.locator("#box-yatzy").click)
    expect(page.locator("#announcer")).to_contain_text("You scored 0 in Yatzy.")
    expect(page.locator("#roll")).to_be_focused()

    move(page, page.locator("#take-back").click)
    expect(page.locator("#announcer")).to_contain_text("You rolled 1, 2, 3, 4, 6. 2 throws left.")
    expect(page.locator("#box-small_straight")).to_have_text("30")


def test_time_runs_on_take_back_until_the_bot_is_waved_on(open_page, ada, settings):
    settings.BOT_STEP_SECONDS = 30
    game = arrange(ada.start("bots"), dice=(1, 2, 3, 4, 6))
    ada.post(game, "score", box="chance")
    page = open_page(game.get_absolute_url(), person=ada)
    left = "() => Number(document.getElementById('take-back').style.getPropertyValue('--left'))"
    expect(page.locator("#take-back.is-counting")).to_be_visible()
    page.wait_for_function(f"(before) => ({left})() < before", arg=page.evaluate(left))
    move(page, page.get_by_role("button", name="Go on, Hops").click)
    expect(page.locator("#take-back")).to_have_count(0)
    assert stored(game).entries[1]["seat"] == 1


def test_a_double_tap_throws_once(open_page, ada):
    game = ada.start()
    page = open_page(game.get_absolute_url(), person=ada, sparing=False)
    move(
        page,
        lambda: page.evaluate("const b = document.getElementById('roll'); b.click(); b.click()"),
    )
    assert stored(game).version == 1


def test_a_second_tab_a_reload_and_the_back_button_show_the_true_state(open_page, ada):
    game = ada.start()
    first = open_page(game.get_absolute_url(), person=ada)
    second = first.context.new_page()
    second.goto(game.get_absolute_url())
    second.focus("#commitment")
    roll(first)
    expect(second.locator("#table")).to_have_attribute("data-version", "1")
    expect(second.locator("#commitment")).to_be_focused()

    first.click(".logo")
    roll(second)
    for come_back in (first.go_back, first.reload):
        come_back()
        expect(first.locator("#table")).to_have_attribute("data-version", "2")


def test_tabs_show_each_sheet_until_both_columns_fit(open_page, ada):
    game = ada.start("local", name_1="Åsa", name_2="Jörg")
    arrange(game, sheets={0: {"ones": 3}, 1: {"ones": 4}})
    page = open_page(game.get_absolute_url(), person=ada, size=(320, 640))
    filled = page.locator(".is-filled:visible")
    expect(filled).to_have_text(["3"])
    page.click("#tab-1")
    expect(filled).to_have_text(["4"])
    for width in (360, 390, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        expect(filled).to_have_text(["3", "4"])
    play_turn(page)
    expect(page.locator(".banner")).to_have_text("Jörg, your turn")


def test_names_that_begin_alike_differ_in_the_narrowest_tabs_and_heads(open_page, ada):
    names = {"name_1": "Alexandra", "name_2": "Alexander"}
    page = open_page(ada.start("local", players=4, **names).get_absolute_url(), person=ada)
    shown_whole = """ends => ends.filter((end) => {
        const [own, room] = [end, end.closest(".cell, .tab")].map((e) => e.getBoundingClientRect());
        const fits = own.right <= room.right && own.bottom <= room.bottom;
        return fits && end.scrollWidth <= end.clientWidth;
    }).map((end) => end.textContent)"""
    for width, part in ((320, ".tabs"), (960, ".half:first-child .heads")):
        page.set_viewport_size({"width": width, "height": 640})
        assert page.locator(f"{part} .name-tail").evaluate_all(shown_whole) == [
            "ra",
            "er",
            "3",
            "4",
        ]


def test_sheets_fit_a_phone_and_nothing_moves_with_a_throw(open_page, ada):
    page = open_page(None, person=ada)
    for rules, width, height in [*((key, 390, 844) for key in RULES), ("classic", 360, 640)]:
        page.set_viewport_size({"width": width, "height": height})
        page.goto(ada.start("local", rules, players=4, name_1="W" * 20).get_absolute_url())
        before = page.evaluate(LAYOUT)
        roll(page)
        assert page.evaluate(LAYOUT) == before
        for part in ("html", "#sheet"):
            overflow = "e => e.scrollHeight - e.clientHeight + e.scrollWidth - e.clientWidth"
            assert page.locator(part).evaluate(overflow) == 0, (rules, height, part)
        for part, least in ((".slot .die", 44), ("#roll", 44), (".row:not(.heads)", 36)):
            assert (
                min(found.bounding_box()["height"] for found in page.locator(part).all()) >= least
            )


def test_settings_and_giving_up_from_the_table(open_page, ada):
    game = arrange(ada.start(), dice=(6, 6, 6, 6, 6))
    page = open_page(game.get_absolute_url(), person=ada, sparing=False)
    page.get_by_role("button", name="Menu and settings").click()
    with page.expect_response("**/settings/"):
        page.get_by_role("switch", name="Ask before every box").check()
    page.keyboard.press("Escape")
    page.click("#box-yatzy")
    expect(page.locator("#line")).to_contain_text("Write 50 in Yatzy?")
    page.click("#box-yatzy")
    expect(page.locator(".celebration")).to_have_text("Yatzy!")

    page.get_by_role("button", name="Menu and settings").click()
    page.click("#give-up")
    page.locator(".danger").click()
    expect(page.locator("#line")).to_have_text("This game was given up.")


def test_the_tap_that_closes_a_dialog_scores_nothing(open_page, ada):
    game = arrange(ada.start(), dice=(1, 2, 3, 4, 6))
    # On a phone the menu covers every box.
    page = open_page(game.get_absolute_url(), person=ada, size=(1280, 800), has_touch=True)
    page.get_by_role("button", name="Menu and settings").tap()
    page.tap("#box-ones")
    expect(page.locator("#menu")).to_be_hidden()
    move(page, page.locator("#box-chance").tap)
    assert stored(game).state.mover.sheet.filled == {"chance": 16}


def test_a_throw_that_gets_no_answer_can_be_tried_again(open_page, ada):
    game = ada.start()
    page = open_page(game.get_absolute_url(), person=ada, sparing=False)
    page.route("**/roll/", lambda route: route.abort(), times=1)
    page.click("#roll")
    expect(page.locator("#line")).to_contain_text("didn’t answer")
    expect(page.locator(".is-tumbling")).to_have_count(0)
    page.errors.clear()
    roll(page)
    assert len(stored(game).state.mover.salt) == 32


def test_a_throw_whose_answer_is_lost_does_not_hold_up_the_table(open_page, ada):
    game = ada.start()
    page = open_page(game.get_absolute_url(), person=ada, sparing=False)
    page.route("**/roll/", lambda route: route.fetch(), times=1)
    roll(page)
    expect(page.locator(".is-notice")).to_have_count(0)
    roll(page)
    assert stored(game).version == 2


@pytest.mark.parametrize("size", [(360, 640), (1280, 800)], ids=["phone", "desktop"])
def test_tables_are_accessible(open_page, ada, size):
    playing = ada.start("bots", players=3)
    arrange(playing, dice=(4, 4, 4, 4, 4), sheets={0: all_but(CLASSIC, "twos", "chance", points=4)})
    finished = play_out(ada.start("bots")).get_absolute_url()
    lobby = ada.start("online").get_absolute_url()
    page = open_page(None, person=ada, size=size)
    for path in (playing.get_absolute_url(), finished, lobby):
        page.goto(path)
        assert_accessible(page)


def test_every_language_fits_a_small_phone_and_a_zoomed_window(open_page, ada, site, settings):
    spilling = """parts => parts.filter((part) => part.scrollWidth > part.clientWidth)
        .map((part) => part.textContent.trim())"""
    table = arrange(ada.start("bots", "maxi"), dice=(1, 2, 3, 4, 6, 6)).get_absolute_url()
    checks = {"/": "html, .start", table: "html, .sheet, .box-name, .roll-label"}
    page = open_page(None, person=ada)
    for language, _name in settings.LANGUAGES:
        cookie = {"name": settings.LANGUAGE_COOKIE_NAME, "value": language, "url": site.url}
        page.context.add_cookies([cookie])
        for path, parts in checks.items():
            page.goto(path)
            expect(page.locator("html")).to_have_attribute("lang", language)
            for width, height in ((360, 640), (640, 400)):
                page.set_viewport_size({"width": width, "height": height})
                assert page.locator(parts).evaluate_all(spilling) == [], (language, width)
