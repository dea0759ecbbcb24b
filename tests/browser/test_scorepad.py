import re

from playwright.sync_api import expect

from tests.browser.test_second_taps import is_taken, tap
from tests.scorepad.support import post, start_pad, stored, totals
from tests.support.browsing import assert_accessible
from tests.support.people import Person
from yatzy.rules import RULES

# The best dice for each box, which make Maxi's highest score.
BEST_MAXI = {
    **{box.key: str(box.needs.face) * 6 for box in RULES["maxi"].boxes if box.is_top},
    **dict.fromkeys(["one_pair", "two_pairs", "three_pairs"], "665544"),
    **dict.fromkeys(["three_of_a_kind", "four_of_a_kind", "five_of_a_kind"], "666661"),
    **dict.fromkeys(["small_straight", "large_straight", "full_straight"], "123456"),
    **{"full_house": "666551", "castle": "666555", "tower": "666655"},
    **dict.fromkeys(["chance", "maxi_yatzy"], "666666"),
}


def tap_dice(page, dice):
    for face in dice:
        page.click(f"#key-{face}")
        page.wait_for_load_state()


def write(page, button):
    page.click(button)
    expect(page.locator("#entry")).to_have_count(0)


def open_own_pad(open_page, **options):
    ada = Person()
    pad = start_pad(ada)
    return open_page(pad.get_absolute_url(), person=ada, **options), ada, pad


def test_a_whole_maxi_game_with_a_follower(open_page):
    page = open_page("/scorepad/")
    page.fill("[name=name_1]", "Ada")
    page.fill("[name=name_2]", "Bo")
    page.check("[value=maxi]")
    page.get_by_role("button", name="Start", exact=True).click()
    page.click("#invite")
    expect(page.locator(".pad-qr")).not_to_have_js_property("naturalWidth", 0)
    follower = open_page(page.input_value("#follow-link"))
    page.keyboard.press("Escape")

    for box, dice in BEST_MAXI.items():
        page.click(f"#cell-0-{box}")
        page.check("#throws-2")
        page.keyboard.type(dice)
        write(page, "#write")
        page.click(f"#cell-1-{box}")
        write(page, "[name=points] >> nth=0")
        if box == "sixes":
            page.reload()
            expect(page.locator("#line")).to_contain_text("Ada has 9 throws.")

    for screen in (page, follower):
        expect(screen.locator(".tab-total")).to_have_text(["649", "6"])
        expect(screen.locator("#line")).to_contain_text("Ada wins with 649!")
        expect(screen.locator(".is-note .seat-0")).to_have_text("20")
        assert_accessible(screen)
    expect(follower.locator(".sheet button")).to_have_count(0)

    page.click("#cell-0-maxi_yatzy")
    write(page, "[name=points][value='0']")
    expect(follower.locator(".tab-total")).to_have_text(["549", "6"])
    follower.check("#tab-1")
    page.click("#undo")
    expect(follower.locator(".tab-total")).to_have_text(["649", "6"])
    expect(follower.locator("#tab-1")).to_be_checked()
    expect(page.locator(".tab-total")).to_have_text(["649", "6"])

    page.click("[popovertarget=menu]")
    page.click("#players")
    assert_accessible(page)
    page.click("#up-1")
    expect(follower.locator(".tab-total")).to_have_text(["6", "649"])
    expect(follower.locator("#tab-0")).to_be_checked()


def test_hops_advises_and_a_joker_is_two_taps(open_page):
    page, _, pad = open_own_pad(open_page, size=(360, 640))
    page.click("#ask-hops")
    tap_dice(page, "6664")
    keys = page.locator(".entry-keys").bounding_box()
    page.click("#backspace")
    tap_dice(page, "11")
    expect(page.locator("#advice")).to_contain_text("Keep")
    assert page.locator(".entry-keys").bounding_box() == keys
    assert_accessible(page)
    page.click("#throw-again")
    expect(page.locator("#throws-2")).to_be_checked()
    tap_dice(page, "66")
    expect(page.locator("#write")).to_be_focused()
    write(page, "#write")
    assert totals(pad) == [50, 0]

    page.check("#tab-0")
    page.click("#cell-0-fours")
    expect(page.locator("#entry")).to_contain_text("It is Bo’s turn.")
    assert_accessible(page)
    write(page, ".entry-jokers button")
    assert totals(pad) == [170, 0]

    page.check("#tab-0")
    page.click("#cell-0-yatzy")
    page.click("#move")
    page.click("#sheet-1")
    expect(page.locator("#sheet-1[aria-current]")).to_be_focused()
    assert_accessible(page)
    write(page, "[name=to][value='1:yatzy']")
    expect(page.locator("#line")).to_contain_text("Ada loses 100 for extra Yatzys.")
    assert totals(pad) == [20, 50]


def test_a_lost_connection_or_another_tab_loses_nothing(open_page):
    page, ada, pad = open_own_pad(open_page)
    page.click("#cell-0-twos")
    expect(page.locator("#entry")).to_be_visible()
    page.context.set_offline(True)
    page.click("[name=points][value='6']")
    expect(page.get_by_role("alert")).to_contain_text("didn’t answer")
    page.context.set_offline(False)
    write(page, "[name=points][value='6']")

    page.click("#cell-1-twos")
    expect(page.locator("#entry")).to_be_visible()
    post(ada, pad, "write", cell="1:twos", points=8)
    write(page, "[name=points][value='2']")
    expect(page.locator("#line")).to_contain_text("nothing was written")
    assert totals(pad) == [6, 8]
    page.errors[:] = [
        e for e in page.errors if not re.search("DISCONNECTED|sendError|afterR|409", e)
    ]


def test_a_score_whose_answer_was_lost_is_sent_again_and_written_once(open_page):
    page, _, pad = open_own_pad(open_page)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.click("#cell-0-twos")
    page.route("**/write/", lose_the_answer, times=1)
    page.route("**/?since=*", lambda route: route.abort())
    page.click("[name=points][value='6']")
    expect(page.get_by_role("alert")).to_contain_text("didn’t answer")
    page.unroute("**/?since=*")
    expect(page.locator("#entry-problem")).to_be_empty()
    expect(page.locator("#offline")).to_be_empty()
    write(page, "[name=points][value='6']")
    expect(page.locator("#line")).to_have_text("Bo to roll. Ada scored 6 in Twos.")
    assert stored(pad).version == 1

    page.route("**/undo/", lambda route: route.fulfill(status=502), times=1)
    page.click("#undo")
    expect(page.locator("#line")).to_contain_text("didn’t answer")
    expect(page.locator("#line")).to_have_text("Bo to roll. Ada scored 6 in Twos.")
    page.errors[:] = [e for e in page.errors if not re.search("FAILED|sendError|afterR|502", e)]


def test_a_half_made_entry_survives_back_a_reload_and_another_language(open_page):
    page = open_page("/scorepad/")
    page.fill("[name=name_1]", "Ada")
    page.check("[value=maxi]")
    page.get_by_role("button", name="Start", exact=True).click()
    page.wait_for_selector("#pad")
    address = page.url

    def expect_the_entry():
        expect(page.locator("#entry:modal input[name=dice]")).to_have_value("135")
        expect(page.locator("#throws-2")).to_be_checked()

    page.click("#cell-0-chance")
    page.check("#throws-2")
    # Unshifted on a French keyboard, and on a Russian and an Arabic one.
    for key, code in [("&", "Digit1"), ("3", "Digit3"), ("٥", "Digit5")]:  # noqa: RUF001
        page.dispatch_event("#entry", "keydown", {"key": key, "code": code})
    page.reload()
    expect_the_entry()
    page.go_back()
    expect(page.locator("#entry")).to_have_count(0)
    expect(page).to_have_url(address)
    page.go_forward()
    expect_the_entry()
    write(page, "#close-entry")
    expect(page).to_have_url(address)
    page.evaluate("history.back()")
    expect(page).to_have_url(re.compile("/scorepad/$"))
    page.goto(address)
    page.click("[popovertarget=menu]")
    page.click("[name=language][value=sv]")
    expect(page.locator("html")).to_have_attribute("lang", "sv")
    page.click("#cell-0-chance")
    expect_the_entry()
    tap_dice(page, "666")
    write(page, "#write")
    expect(page.locator(".tab-total")).to_have_text("27")
    expect(page).to_have_url(address)


def test_a_second_tap_opens_nothing_but_dice_may_be_tapped_quickly(open_page):
    page, _, pad = open_own_pad(open_page, has_touch=True, double_taps=True)
    page.press("#cell-0-sixes", "Enter")
    expect(page.locator("#entry:modal")).to_be_visible()
    spot = tap(page, "[name=points][value='0']")
    expect(page.locator("#entry")).to_have_count(0)
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).name", spot) == "cell"
    assert not is_taken(page, spot, 300)

    page.press("#cell-1-sixes", "Enter")
    expect(page.locator("#entry:modal")).to_be_visible()
    page.keyboard.type("6666")
    spot = tap(page, "#key-6")
    expect(page.locator("#write")).to_be_visible()
    assert is_taken(page, spot, 100)
    assert stored(pad).version == 1


COUNT_WAKE_LOCKS = """
window.locks = [];
navigator.wakeLock.request = async () => {
  const lock = { released: false, release: () => (lock.released = true) };
  locks.push(lock);
  return lock;
};
"""


def test_the_screen_stays_awake_until_the_game_ends(open_page):
    ada = Person()
    pad = start_pad(ada, names=["Ada"])
    page = open_page(None, person=ada)
    page.add_init_script(COUNT_WAKE_LOCKS)
    page.goto(pad.get_absolute_url())
    held = "locks.map((lock) => !lock.released)"
    assert page.evaluate(held) == [True]
    page.evaluate("locks[0].release(), document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate(held) == [False, True]
    post(ada, pad, "names", leave=0)
    expect(page.locator("#again")).to_be_visible()
    assert page.evaluate(held) == [False, False]


def test_without_javascript(open_page):
    page, _, pad = open_own_pad(open_page, java_script_enabled=False)
    page.click("#cell-0-fives")
    tap_dice(page, "555")
    page.reload()
    tap_dice(page, "12")
    write(page, "#write")
    page.click("#cell-1-full_house")
    write(page, "[name=points][value='25']")
    assert totals(pad) == [15, 25]
    page.click("#cell-0-fives")
    page.click("#move")
    page.click("#sheet-1")
    write(page, "[name=to][value='1:chance']")
    assert totals(pad) == [0, 43]
    page.check("#tab-1")
    page.click("#cell-1-chance")
    write(page, "#erase")
    assert totals(pad) == [0, 25]

    page.click("[popovertarget=menu]")
    page.click("#players")
    page.fill("[name=name_1]", "Adele")
    page.click("#up-1")
    page.fill("[name=joiner]", "Pebble")
    page.keyboard.press("Enter")
    expect(page.locator(".tab-name")).to_have_text(["Bo", "Adele", "Pebble"])


CUT_OFF = """
[...document.querySelectorAll(".table-title, .line, .entry-form, .entry-dice, .button")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 3)
  .map((box) => box.innerText)
"""


def test_no_finnish_line_is_cut_off_on_a_narrow_phone(open_page):
    ada = Person()
    page = open_page(None, person=ada, size=(320, 640), locale="fi")
    for rules in ("forced-scandinavian", "maxi"):
        pad = start_pad(ada, rules, ["Aleksanteri", "Marja-Liisa"])
        for player in (0, 1):
            post(ada, pad, "write", cell=f"{player}:ones", points=3 + player)
        post(ada, pad, "move", cell="0:ones", to="1:ones")
        for part in ("", "?cell=0:ones", "?cell=0:ones&to=1:", "names/"):
            page.goto(pad.get_absolute_url() + part)
            expect(page.locator("html")).to_have_attribute("lang", "fi")
            assert page.evaluate(CUT_OFF) == [], (rules, part)


def test_every_blank_sheet_prints_on_one_page(open_page):
    page = open_page(None)
    for key in RULES:
        page.goto(f"/scorepad/blank/{key}/")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, (key, paper)
