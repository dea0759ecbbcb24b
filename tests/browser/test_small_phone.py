from playwright.sync_api import expect

from tests.support.people import Person
from tests.support.results import finish, seat_at_table, throw_once

HIDDEN_HEIGHT = "(sheet) => sheet.scrollHeight - sheet.clientHeight"


def test_the_end_of_a_rated_match_shows_the_whole_sheet_and_takes_a_double_tap(open_page):
    winner, loser = Person("Alexandra"), Person("Alexander")
    game = finish(throw_once(seat_at_table(winner, loser)), 220, 180)
    winner.post(game, "again")
    page = open_page(game.get_absolute_url(), person=loser, size=(360, 640), double_taps=True)
    for part in ("#rating-changes", "#standing", "#review", "text=Ready for a rematch", "#again"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator("#sheet").evaluate(HIDDEN_HEIGHT) == 0

    # With the page's time held, a busy machine can't stretch the two taps apart.
    page.evaluate(
        """() => {
            Date.now = performance.now = () => 0;
            Object.defineProperty(Event.prototype, "timeStamp", { value: 0 });
        }"""
    )
    page.dblclick("#react")
    assert page.is_visible("#reactions")


def test_house_rules_that_are_being_solved_take_no_room_from_the_sheet(other_solve, open_page, ada):
    game = ada.start("bots", players=6, level="hard", house="bonus:50,bonus_at:75")
    page = open_page(game.get_absolute_url(), person=ada, size=(360, 640))
    notice, sheet = page.locator("solving-notice"), page.locator("#sheet")
    expect(notice).to_be_in_viewport(ratio=1)
    assert sheet.evaluate(HIDDEN_HEIGHT) == 0

    notice.get_by_role("button", name="Close").click()
    title = page.locator(".table-title button")
    assert title.evaluate("(title) => title.scrollWidth - title.clientWidth") == 0
    assert title.locator("bdi").evaluate("(words) => words.getClientRects().length") == 1


def test_a_watcher_sees_the_whole_sheet_beside_the_chances(open_page, ada, bo):
    game = throw_once(seat_at_table(ada, bo))
    page = open_page(game.get_absolute_url(), size=(360, 640))
    expect(page.locator(".win-bar")).to_be_in_viewport(ratio=1)
    assert page.locator("#sheet").evaluate(HIDDEN_HEIGHT) == 0
