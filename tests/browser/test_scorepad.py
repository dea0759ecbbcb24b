import re

from playwright.sync_api import expect

from tests.scorepad.support import post, start_pad, totals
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
    page = open_page("/scorepad/", reduced_motion="reduce")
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
    write(page, "#write")
    assert totals(pad) == [50, 0]

    page.check("#tab-0")
    page.click("#cell-0-fours")
    expect(page.locator("#entry")).to_contain_text("It is Bo’s turn.")
    assert_accessible(page)
    write(page, ".entry-jokers button")
    assert totals(pad) == [170, 0]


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


def test_without_javascript(open_page):
    page, _, pad = open_own_pad(open_page, java_script_enabled=False, reduced_motion="reduce")
    page.click("#cell-0-fives")
    tap_dice(page, "55512")
    write(page, "#write")
    page.click("#cell-1-full_house")
    write(page, "[name=points][value='25']")
    assert totals(pad) == [15, 25]
    page.click("#cell-0-fives")
    write(page, "#erase")
    assert totals(pad) == [0, 25]


def test_every_blank_sheet_prints_on_one_page(open_page):
    page = open_page(None)
    for key in RULES:
        page.goto(f"/scorepad/blank/{key}/")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, (key, paper)
