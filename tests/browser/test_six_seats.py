from playwright.sync_api import expect

from tests.book.support import night
from tests.browser.test_dice_check import findings
from tests.support.browsing import assert_accessible
from tests.support.tables import play_out

NAMES = ["Alexandra Bergström", "Alexander Bergström", "Mormor Wilhelmina", "Maximilian-Johannes"]
NAMES += ["Kristoffer Wennberg", "Anna-Maija Mäkelä"]
SMALL_PHONE = (360, 640)
SPILLS = "(all) => all.filter((part) => part.scrollWidth > part.clientWidth + 1).length"


def test_six_long_names_play_maxi_and_read_their_review_on_a_small_phone(open_page, ada):
    names = {f"name_{number}": name for number, name in enumerate(NAMES, start=1)}
    game = play_out(ada.start("local", "maxi", players=6, **names))
    assert ada.record(game)["format"] == 2
    page = open_page(game.get_absolute_url(), person=ada, size=SMALL_PHONE)
    for seat, played in enumerate(game.state.seats):
        page.check(f"#tab-{seat}")
        shown = page.locator(".cell.is-filled:visible").all_inner_texts()
        assert list(map(int, shown)) == list(played.sheet.points)
        expect(page.locator(".places li").nth(seat)).to_be_in_viewport(ratio=1)
    assert page.locator("html, .tab-total").evaluate_all(SPILLS) == 0
    assert_accessible(page)

    page.click("#review")
    expect(page.locator(".chart-legend").first.locator("li")).to_have_text(NAMES)
    for seat in (5, 0):
        page.check(f".whose [value='{seat}']")
        expect(page.locator(".mistakes [data-seat]:visible")).to_have_attribute(
            "data-seat", str(seat)
        )
    assert page.locator("html").evaluate_all(SPILLS) == 0


def test_the_dice_of_five_bots_check_out_under_house_rules(open_page, ada):
    house = "bonus:50,bonus_at:75"
    game = ada.start("bots", "maxi", players=6, house=house)
    page = open_page(game.get_absolute_url(), person=ada, size=SMALL_PHONE)
    assert (
        page.locator(".tab img").evaluate_all("all => all.map(e => e.naturalWidth > 0)")
        == [True] * 6
    )
    assert findings(page, play_out(game)) == ["fair", "dice-agree", "seen-at-start"]


def test_the_places_on_a_pad_of_six_cover_no_name(open_page, ada):
    pad = night(ada, **{name: 10 + number for number, name in enumerate(NAMES)})
    page = open_page(pad.get_absolute_url(), person=ada, size=SMALL_PHONE)
    places, names = (page.locator(part).all() for part in (".pad-place", ".tab-name"))
    assert len(places) == len(NAMES)
    for place, name in zip(places, names, strict=True):
        disc = place.bounding_box()
        assert disc["x"] + disc["width"] <= name.bounding_box()["x"]
