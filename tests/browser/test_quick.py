"""The site feels quick: few taps, few bytes, no waiting for the server, and nothing jumps."""

import httpx
from playwright.sync_api import expect

from games.models import Game
from tests.support.browsing import move, roll
from tests.support.tables import arrange, stored

TABLE_BUDGET_BYTES = 60_000
YEAR_SECONDS = 365 * 24 * 3600
# Below this, gzip saves nothing.
WORTH_COMPRESSING_BYTES = 300

# The browser reports shifts only of elements that stay. The table is replaced whole, so the places
# of its parts are noted too, after every change.
WATCH_LAYOUT = """() => {
    window.shifts = [];
    window.layouts = new Set();
    new PerformanceObserver((list) => shifts.push(...list.getEntries().map(({ value }) => value)))
        .observe({ type: "layout-shift" });
    const note = () => layouts.add(JSON.stringify(
        [...document.querySelectorAll(".tab, .row, .line, .slot, #roll, .strip")]
            .map((e) => [e.offsetLeft, e.offsetTop, e.offsetWidth, e.offsetHeight])));
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
    note();
}"""


def test_a_first_visit_throws_in_two_taps_and_the_server_holds_up_neither_tumble_nor_keep(
    open_page,
):
    page = open_page(has_touch=True, sparing=False)
    start = page.get_by_role("button", name="Play", exact=True)
    expect(start).to_be_in_viewport(ratio=1)
    start.tap()
    page.wait_for_load_state()
    move(page, page.locator("#roll").tap)
    game = Game.objects.get()
    assert len(game.state.turn.dice) == 5

    held = []
    page.route("**/games/**", lambda route: held.append(route))
    page.tap("#die-0")
    expect(page.locator(".keep-tag:visible")).to_have_count(1)
    with page.expect_request("**/roll/"):
        page.tap("#roll")
    expect(page.locator(".is-tumbling")).to_have_count(4)
    assert stored(game).version == game.version

    move(page, lambda: [route.continue_() for route in held])
    assert stored(game).state.turn.kept == (0,)


def test_the_table_is_small_compressed_cached_and_all_our_own(
    other_solve, open_page, ada, bo, site
):
    online = ada.start("online")
    bo.post(online, "join")
    too_large = ada.start("bots", "maxi", players=6, house="bonus:50,bonus_at:75")
    being_solved = ada.start("bots", players=6, level="hard", house="bonus:50,bonus_at:75")
    for game in (too_large, being_solved, online):
        page, urls = open_page(None, person=ada, sparing=False), set()
        page.context.on("request", lambda request, urls=urls: urls.add(request.url))
        page.goto(game.get_absolute_url(), wait_until="networkidle")
        assert page.locator("solving-notice[data-url]").count() == (game is being_solved)
        assert all(url.startswith(f"{site.url}/") for url in urls)

        files = {url for url in urls if "/static/" in url}
        assert {url.rpartition(".")[2] for url in files} >= {"css", "js", "svg"}
        cookies = {cookie.key: cookie.value for cookie in ada.client.cookies.values()}
        options = {"headers": {"Accept-Encoding": "gzip"}, "cookies": cookies, "trust_env": False}
        with httpx.Client(**options) as client:
            answers = {url: client.get(url).raise_for_status() for url in {page.url, *files}}
        size = sum(answer.num_bytes_downloaded for answer in answers.values())
        print(f"{game.mode} on {game.rules_key}: {size} bytes")
        assert size <= TABLE_BUDGET_BYTES
        for url, answer in answers.items():
            if len(answer.content) > WORTH_COMPRESSING_BYTES:
                assert answer.headers.get("Content-Encoding") == "gzip", url
        for url in files:
            age, *others = answers[url].headers["Cache-Control"].split(", ")
            assert int(age.removeprefix("max-age=")) >= YEAR_SECONDS, url
            assert "immutable" in others, url


def test_nothing_shifts_during_play(open_page, ada):
    for size in ((360, 640), (1280, 800)):
        game = arrange(ada.start("bots"), dice=(1, 2, 3, 4, 6))
        ada.post(game, "teach", on=1, confirm=1)
        page = open_page(game.get_absolute_url(), person=ada, size=size, sparing=False)
        page.evaluate(WATCH_LAYOUT)
        page.click("#die-0")
        page.click("#die-1")
        roll(page)
        roll(page)
        page.click("#box-yatzy")
        expect(page.locator(".is-asking")).to_be_visible()
        move(page, page.locator("#box-yatzy").click)
        roll(page)
        assert stored(game).state.seats[1].sheet.turns_played == 1
        assert page.evaluate("[shifts, layouts.size]") == [[], 1], size

        # The watch does notice when something moves.
        page.evaluate("document.querySelector('.topbar').style.height = '9rem'")
        page.wait_for_function("() => shifts.length > 0")
