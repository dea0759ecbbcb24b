from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Game, Ticket
from tests.games.support import begun_game, online_game, take_turn
from tests.support.browsing import (
    assert_accessible,
    move,
    play_turn,
    roll,
    score_best_box,
    start_game,
)
from tests.support.people import Person
from tests.support.services import wait_for
from tests.support.tables import arrange, play_out, stored
from yatzy.rules import CLASSIC

# Headless Chromium has no tabs to hide.
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def in_playing_order(*pages):
    """Given by seat."""
    for page in pages:
        expect(page.locator("#table.is-playing")).to_be_visible()
    return pages if Game.objects.latest("created_at").state.turn.seat == 0 else pages[::-1]


@pytest.mark.postgres_too
def test_two_browsers_play_a_whole_game_through_a_dropped_connection(open_page):
    host = open_page(permissions=["clipboard-read", "clipboard-write"])
    start_game(host, "online", name="Ada")
    host.click("#copy-link")
    expect(host.locator("#copy-link")).to_have_text("Copied")
    friend = open_page(None)
    sockets, is_cut = [], False

    def relay(socket):
        # Chromium's offline mode leaves open sockets alone, so they are cut here.
        if is_cut:
            socket.close(code=1012)
        else:
            sockets.extend([socket, socket.connect_to_server()])

    friend.route_web_socket("**/ws/**", relay)
    friend.goto(host.evaluate("navigator.clipboard.readText()"))
    friend.fill("#join-name", "Bo")
    friend.click("#join")
    first, second = in_playing_order(host, friend)
    expect(host.locator(".tab.is-here")).to_have_count(2)
    if first is friend:
        play_turn(friend)

    roll(host)
    host.click("#die-1")
    roll(host)
    expect(friend.locator("#die-1")).to_be_checked()
    is_cut = True
    friend.context.set_offline(True)
    for end in sockets[-2:]:
        end.close(code=1012 if end is sockets[-2] else 1000)
    expect(friend.locator("#offline")).to_contain_text("Offline")
    expect(host.locator(".tab.is-away")).to_contain_text("Bo")
    score_best_box(host)
    expect(friend.locator("#roll.primary")).to_have_count(0)
    is_cut = False
    friend.context.set_offline(False)
    expect(friend.locator(".banner")).to_have_text("Your turn")
    expect(friend).to_have_title("● Your turn · Yatzy")
    expect(friend.locator("#offline")).to_be_empty()
    friend.errors[:] = [error for error in friend.errors if "DISCONNECTED" not in error]

    played = 2 if first is friend else 1
    for turn in range(played, 2 * len(CLASSIC.boxes)):
        play_turn((first, second)[turn % 2])
    finished = Game.objects.get()
    for page in (host, friend):
        expect(page.locator(".places li")).to_have_count(2)
        page.click("#again")
    for page in (host, friend):
        expect(page.locator("#table.is-playing")).to_be_visible()
        assert finished.pk not in page.url
    friend.goto(f"/games/{finished.pk}/check/")
    for finding in ("fair", "seen-at-start", "salt-agrees"):
        expect(friend.locator(f"[data-when={finding}]")).to_be_visible()


def test_a_push_neither_goes_back_in_time_nor_clears_what_is_being_chosen(open_page, ada, bo):
    game, cy = ada.start("online", players=3), Person()
    bo.post(game, "join")
    cy.post(game, "join")
    arrange(game, seat=0)
    page, sockets = open_page(None, person=ada), []
    page.route_web_socket("**/ws/**", lambda socket: sockets.append(socket))
    page.goto(game.get_absolute_url())

    def table():
        return ada.client.get(f"/games/{game.pk}/table/").text

    old = table()
    roll(page)
    page.click("#die-3")
    cy.post(game, "give-up")
    sockets[-1].send(table())
    sockets[-1].send(old)
    sockets[-1].send('{"present": [0], "reaction": null}')
    expect(page.locator(".tab.is-away")).to_have_count(2)
    expect(page.locator("#table")).to_have_attribute("data-version", "4")
    expect(page.locator("#die-3")).to_be_checked()
    expect(page.locator("#die-3")).to_be_focused()


@pytest.mark.postgres_too
def test_quick_match_reactions_and_a_clock_that_runs_out(open_page):
    pages = open_page(), open_page()
    start_game(pages[0], "quick", name="Ada")
    expect(pages[0].get_by_role("heading", level=1)).to_contain_text("Looking")
    start_game(pages[1], "quick", name="Bo")
    pages = sorted(
        pages, key=lambda page: page.locator(".tab:has-text('You')").get_attribute("data-seat")
    )
    first, second = in_playing_order(*pages)
    expect(second.locator("#clock.is-counting")).to_be_visible()
    expect(second.locator(".tab.is-here")).to_have_count(2)

    first.click("#react")
    first.get_by_role("button", name="Nice roll!").click()
    expect(second.locator("#announcer")).to_contain_text("Nice roll!")

    Game.objects.update(due_at=timezone.now() + timedelta(seconds=1))
    expect(second.locator(".banner")).to_have_text("Your turn")
    assert Game.objects.get().moves.first().entry["type"] == "timeout"
    move(second, second.locator("#roll").click)


def test_leaving_the_quick_match_page_stops_the_search(open_page):
    page = open_page()
    start_game(page, "quick")
    with page.expect_response(lambda response: "stubbed" in response.headers):
        page.route(
            "**/quick-match/", lambda route: route.fulfill(status=204, headers={"stubbed": "1"})
        )
    # With the page's polls held back, only its goodbye can bring this time into the past.
    Ticket.objects.update(seen_at=timezone.now() + timedelta(hours=1))
    page.goto("/rules/")
    wait_for(lambda: Ticket.objects.get().seen_at < timezone.now())


def test_the_clock_waits_for_a_hidden_tab_and_for_a_page_that_was_left(open_page, ada):
    game = ada.start("online", name="Ada")
    host = open_page(game.get_absolute_url(), person=ada)
    host.evaluate(SET_HIDDEN, True)
    friend = open_page(game.get_absolute_url())
    friend.fill("#join-name", "Hops")
    friend.click("#join")
    expect(friend.locator("#line")).to_contain_text("belongs to a bot")
    expect(friend.locator("#join-name")).to_have_value("Hops")
    friend.errors.clear()
    friend.fill("#join-name", "Bo")
    with host.expect_response("**/table/?version=1*"):
        friend.click("#join")
    expect(host).to_have_title("● Waiting for you · Yatzy")
    expect(friend.locator("#line")).to_contain_text("Waiting for Ada to come.")
    assert_accessible(friend)

    friend.goto("/rules/")
    wait_for(lambda: stored(game).awaited == [0, 1])
    host.evaluate(SET_HIDDEN, False)
    expect(host.locator("#line")).to_contain_text("Waiting for Bo to come.")
    host.click("#call-off")
    expect(host.locator("#give-up-dialog")).to_contain_text("counts for nobody")
    friend.go_back()
    for page in (host, friend):
        expect(page.locator("#clock.is-counting")).to_be_visible()
    expect(host.locator("#give-up-dialog")).to_be_hidden()


def test_the_question_before_leaving_follows_the_game(open_page):
    ada, bo = Person("Ada"), Person("Bo")
    game = begun_game(ada, bo, "quick")
    page = open_page(game.get_absolute_url(), person=bo, size=(360, 640))
    page.click("#call-off")
    page.click(".danger")
    expect(page.locator("#line")).to_contain_text("called off")

    game = begun_game(ada, bo, "quick")
    page.goto(game.get_absolute_url())
    ada.page(game)
    ada.post(game, "give-up")
    expect(page.locator(".tab.has-forfeited")).to_contain_text("Ada")
    page.get_by_role("button", name="Menu and settings").click()
    page.click("#give-up")
    expect(page.locator("#give-up-dialog")).to_contain_text("so you win")
    page.click(".danger")
    expect(page.locator("#line")).to_have_text("You win by forfeit!")
    notes = page.locator(".places small")
    expect(notes).to_have_text(["forfeited"] * 2)
    assert all(note.bounding_box()["width"] > 30 for note in notes.all())


def test_a_rematch_can_be_withdrawn_and_opens_only_in_a_tab_that_is_looked_at(open_page, ada, bo):
    game = play_out(online_game(ada, bo, "quick")[0])
    page = open_page(game.get_absolute_url(), person=ada)
    for button in ("#again", "#withdraw", "#again"):
        move(page, page.locator(button).click)
    page.evaluate(SET_HIDDEN, True)
    bo.client.get(bo.post(game, "again").url)
    page.evaluate("dispatchEvent(new Event('online'))")  # Bo's move was made outside the site.
    expect(page.locator("#rematch")).to_be_visible()
    assert stored(game).rematch.awaited == [0]
    page.evaluate(SET_HIDDEN, False)
    expect(page.locator("#clock.is-counting")).to_be_visible()


def test_no_finnish_line_is_cut_off_on_a_small_phone(open_page, ada):
    cut_off = """() => [...document.querySelectorAll(
        "html, h1, .line, .game-row-text > *, .roll-label, .side-button, .invitation, .ending")]
      .filter((part) => part.scrollWidth > part.clientWidth + 1
        || (part.matches(".line") && part.scrollHeight > part.clientHeight))
      .map((part) => part.textContent.trim())"""
    sheet, friend = "forced-scandinavian", Person("Maximiliana_Virtanen")
    waiting = begun_game(Person("Aleksanteri_Korhonen"), ada, rules=sheet)
    arrange(waiting, seat=1)  # The button that names the mover may cut a name of 20 letters short.
    resigned = arrange(online_game(ada, friend, rules=sheet, pace="days")[0], seat=0)
    friend.post(resigned, "give-up")
    take_turn(ada, resigned)
    Game.objects.filter(pk=resigned.pk).update(due_at=None)  # Hops stays out of it.
    lobby, looking = ada.start("online", sheet), Person()
    looking.start("quick", sheet)
    tables = [game.get_absolute_url() for game in (waiting, resigned, lobby)]
    for person, paths in ((ada, ["/", *tables]), (looking, ["/quick-match/", *tables])):
        page = open_page(None, person=person, locale="fi", size=(320, 640))
        for path in paths:
            page.goto(path)
            expect(page.locator("html")).to_have_attribute("lang", "fi")
            assert page.evaluate(cut_off) == [], path
