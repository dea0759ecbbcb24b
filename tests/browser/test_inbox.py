"""What waits for a player reaches them on any page, and with the site closed."""

import json
import re

import pytest
from playwright.sync_api import expect

from games.models import Game
from tests.notices.support import stand_in
from tests.support.browsing import move, play_turn
from tests.support.people import Person
from tests.support.services import wait_for
from tests.support.tables import all_but, arrange, stored

# Well under the 30 seconds after which a page with a socket would ask by itself.
PROMPTLY = {"timeout": 15_000}


def open_inbox(page, words):
    page.get_by_role("link", name="Inbox: 1").click(**PROMPTLY)
    page.get_by_role("link", name=words).click()
    page.wait_for_load_state()


def test_two_members_play_and_rematch_through_the_inbox_alone(open_page):
    ada, bo = Person("Ada"), Person("Bo")
    assert bo.player
    challenger, other = open_page("/players/Bo/", person=ada), open_page("/rules/", person=bo)

    expect(other.locator("#inbox-count")).to_be_hidden()
    challenger.get_by_role("link", name="Challenge").click()
    challenger.check("[name=pace][value=days]")
    challenger.get_by_role("button", name=re.compile("challenge", re.I)).click()

    expect(other).to_have_title(re.compile(r"^\(1\) "), **PROMPTLY)
    open_inbox(other, "Ada challenges you")
    move(other, other.get_by_role("button", name="Accept").click)
    game = Game.objects.get()
    arrange(game, sheets=dict.fromkeys((0, 1), all_but(game.rules, "chance")), seat=1)
    challenger.goto("/rules/")
    other.reload()
    play_turn(other)

    other.goto("/privacy/")
    open_inbox(challenger, "your move against Bo")
    expect(challenger.locator("#inbox-count")).to_be_hidden()
    play_turn(challenger)
    move(challenger, challenger.locator("#again").click)

    open_inbox(other, "Ready for a rematch: Ada")
    other.click("#again")
    for page in (challenger, other):
        expect(page).not_to_have_url(re.compile(game.pk))
        assert page.url.endswith(stored(game).rematch.get_absolute_url())


def test_a_table_and_a_home_page_without_a_socket_follow_another_game(open_page, ada, bo):
    game = ada.start("online", pace="days")
    bo.post(game, "join", name="Bo")
    arrange(game, seat=1)
    table = open_page(ada.start("solo").get_absolute_url(), person=ada)
    home = open_page(None, person=ada)
    home.route_web_socket("**/ws/**", lambda socket: socket.close())
    home.goto("/")
    row = home.get_by_role("link", name="With Bo")
    row.focus()

    play_turn(open_page(game.get_absolute_url(), person=bo))
    expect(table.get_by_role("link", name="Inbox: 1")).to_be_visible(**PROMPTLY)
    play_turn(table)
    expect(table).to_have_title(re.compile(r"^\(1\) [^(]"))
    expect(row).to_contain_text("Your move", **PROMPTLY)
    expect(row).to_be_focused()
    expect(home).to_have_title(re.compile(r"^\(1\) [^(]"))


class TestNotifications:
    @pytest.fixture
    def service(self):
        with stand_in() as service:
            yield service

    @pytest.fixture
    def site(self, start_site, service):
        return start_site(YATZY_PUSH_SERVICES=service.origin)

    def test_one_is_asked_for_sent_shown_and_opened(self, open_page, site, service, ada, bo):
        game, browser = ada.start("online", pace="days"), service.new_browser()
        bo.post(game, "join", name="Bo")
        arrange(game, seat=1)
        page = open_page(None, person=ada, sparing=False)
        # Chromium's own would go to its maker's service.
        keys = browser.fields
        subscription = json.dumps({"endpoint": keys.pop("endpoint"), "keys": keys})
        page.add_init_script(f"""
            Notification.requestPermission = async () => sessionStorage.answer ?? "denied";
            PushManager.prototype.getSubscription = async () => null;
            PushManager.prototype.subscribe = async () => ({{ toJSON: () => ({subscription}) }});
        """)
        with page.context.expect_event("serviceworker") as started:
            page.goto("/inbox/")
        turn_on = page.get_by_role("button", name="Turn on notifications")
        turn_on.click()
        expect(page.get_by_role("alert")).to_contain_text("were not allowed")
        page.evaluate("sessionStorage.answer = 'granted'")
        turn_on.click()
        expect(page.get_by_text("Notifications are on")).to_be_visible()

        play_turn(open_page(game.get_absolute_url(), person=bo))
        wait_for(lambda: browser.deliveries)
        # A headless browser shows none, so the worker's calls are noted instead.
        calls = started.value.evaluate(
            """(text) => {
              const calls = [];
              ExtendableEvent.prototype.waitUntil = (work) => (self.work = work);
              registration.showNotification = (title, { data }) => calls.push(title, data);
              clients.openWindow = (url) => calls.push(url);
              dispatchEvent(new PushEvent("push", { data: text }));
              const notification = { data: calls.pop(), close() {} };
              const click = new ExtendableEvent("notificationclick");
              dispatchEvent(Object.assign(click, { notification }));
              return self.work.then(() => calls);
            }""",
            json.dumps(browser.deliveries[0].message),
        )
        assert calls == ["It’s your move against Bo.", site.url + game.get_absolute_url()]
