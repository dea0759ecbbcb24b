"""Pages whose socket is closed, or whose site is too busy. The tests move the pages' clocks."""

import pytest
from playwright.sync_api import expect

from tests.scorepad.support import start_pad
from tests.support.browsing import roll

BUSY = {
    "status": 503,
    "headers": {"Retry-After": "20"},
    "content_type": "text/plain",
    "body": "Too busy for that.",
}
COUNT_REQUESTS = """
  window.requests = 0;
  const { fetch } = window, { send } = XMLHttpRequest.prototype;
  window.fetch = (...given) => (requests++, fetch(...given));
  XMLHttpRequest.prototype.send = function (body) { requests++; send.call(this, body); };
"""


@pytest.fixture
def page(open_page, ada):
    page = open_page(None, person=ada)
    page.clock.install()
    page.add_init_script(COUNT_REQUESTS)
    yield page
    page.errors[:] = [error for error in page.errors if " 503 " not in error]


def sockets_of(page):
    """The test stands in for the site at the other end of each."""
    sockets = []
    page.route_web_socket("**/ws/**", lambda socket: sockets.append(socket))
    return sockets


def await_socket(page, sockets, number):
    for _ in range(300):
        if len(sockets) >= number:
            return sockets[number - 1]
        page.wait_for_timeout(50)
    pytest.fail(f"Socket {number} never came")


def table_of(person, game):
    return person.client.get(f"/games/{game.pk}/table/").text


def assert_rests_and_resumes(page, polls):
    expect(page.locator("#offline")).to_have_text("Site busy. Trying again…")
    asked = page.evaluate("requests")
    page.evaluate("dispatchEvent(new Event('online'))")
    page.clock.run_for(10_000)
    assert page.evaluate("requests") == asked
    page.unroute(polls)
    page.clock.fast_forward(21_000)
    expect(page.locator("#offline")).to_be_empty()


def test_a_socket_comes_back_however_it_was_closed(page, ada):
    game, sockets = ada.start("solo"), sockets_of(page)
    page.route("**/table/?*", lambda route: route.fulfill(status=204))
    page.goto(game.get_absolute_url())
    for number, code in enumerate([1001, 1000, 1008, 1012, 1014], start=1):
        await_socket(page, sockets, number).close(code=code)
        page.clock.run_for(6000)
    ada.post(game, "roll")
    await_socket(page, sockets, 6).send(table_of(ada, game))
    expect(page.locator(".sheet button").first).to_be_visible()
    assert len(sockets) == 6


@pytest.mark.parametrize(("is_only_late", "opened"), [(False, 2), (True, 1)])
def test_a_socket_that_missed_a_move_is_replaced(page, ada, is_only_late, opened):
    game, sockets = ada.start("solo"), sockets_of(page)
    page.goto(game.get_absolute_url())
    await_socket(page, sockets, 1).send(table_of(ada, game))
    ada.post(game, "roll")
    page.clock.fast_forward(5000)
    expect(page.locator(".sheet button").first).to_be_visible()
    if is_only_late:
        sockets[0].send(table_of(ada, game))
    page.wait_for_timeout(200)
    page.clock.fast_forward(11_000)
    page.wait_for_timeout(200)
    await_socket(page, sockets, opened)
    assert len(sockets) == opened


def test_a_table_leaves_a_busy_site_alone_for_as_long_as_it_asks(page, ada):
    page.route("**/table/?*", lambda route: route.fulfill(**BUSY))
    page.goto(ada.start("solo").get_absolute_url())
    assert_rests_and_resumes(page, "**/table/?*")


def test_a_move_that_a_busy_site_refused_says_so_and_can_be_made_again_at_once(page, ada):
    page.goto(ada.start("solo").get_absolute_url())
    page.route("**/roll/", lambda route: route.fulfill(**BUSY), times=1)
    page.click("#roll")
    expect(page.locator("#line")).to_have_text(BUSY["body"])
    roll(page)
    expect(page.locator(".sheet button").first).to_be_visible()


def test_a_pad_leaves_a_busy_site_alone_and_still_says_whose_turn_it_is(page, ada):
    page.route("**/?since=*", lambda route: route.fulfill(**BUSY))
    page.goto(start_pad(ada).get_absolute_url())
    expect(page.locator("#offline")).not_to_be_empty()
    expect(page.locator("#line")).to_contain_text("to roll")
    assert_rests_and_resumes(page, "**/?since=*")


def test_a_quick_match_leaves_a_busy_site_alone(page, ada):
    ada.start("quick")
    for lists in ("**/inbox/count/*", "**/waiting/"):  # An answer would end the rest.
        page.route(lists, lambda route: None)
    page.goto("/quick-match/")
    page.route("**/quick-match/*", lambda route: route.fulfill(**BUSY))
    expect(page.locator("#offline")).to_be_visible()
    asked = page.evaluate("requests")
    page.clock.run_for(10_000)
    assert page.evaluate("requests") == asked
    page.unroute("**/quick-match/*")
    page.clock.fast_forward(21_000)
    expect(page.locator("#offline")).to_be_hidden()
