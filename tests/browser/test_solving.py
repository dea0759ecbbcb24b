"""Play begins before the rules are solved, and the table arrives in a page that is open."""

import psutil
from playwright.sync_api import expect

from core.child import NICENESS
from tests.support.browsing import assert_accessible, move, play_turn, roll, score_best_box
from tests.support.remote import Program
from tests.support.services import wait_for
from yatzy.house import rules_of
from yatzy.replay import steps
from yatzy.solver import has_table, on_demand

SHORT = "bonus:21,three_of_a_kind:off,four_of_a_kind:off,full_house:off,small_straight:off"
SOLVE_MS = 90_000


def test_a_game_against_hard_hops_starts_before_its_table_and_gets_it(other_solve, open_page, ada):
    game = ada.start("bots", level="hard", house=SHORT)
    page = open_page(game.get_absolute_url(), person=ada)
    calculator = open_page(f"/calculator/?rules=classic&house={SHORT}&dice=11666")
    plain = open_page(game.get_absolute_url(), java_script_enabled=False)
    notice = page.locator("solving-notice")
    expect(notice).to_contain_text("Hard and Champion bots play on Medium", use_inner_text=True)
    expect(plain.get_by_text("Hops will work out these rules.")).to_be_visible()
    expect(calculator.get_by_text("His answer comes when he is done.")).to_be_visible()
    assert_accessible(page)

    play_turn(page)
    roll(page)
    page.click("#teach")
    move(page, page.get_by_role("button", name="Yes, teach me").click)
    expect(page.locator("#ask-why")).to_have_count(0)
    early, sheet_at = len(ada.record(game)["moves"]), page.locator("#sheet").bounding_box()["y"]

    other_solve.release()
    expect(notice.get_by_text("now plays them perfectly")).to_be_visible(timeout=SOLVE_MS)
    expect(page.locator("#ask-why")).to_be_visible()
    assert page.locator("#sheet").bounding_box()["y"] == sheet_at
    expect(calculator.locator(".moves .is-best").first).to_be_visible()
    plain.reload()
    expect(plain.locator("solving-notice")).to_have_count(0)
    expect(notice).to_have_count(0)

    score_best_box(page)
    for _ in range(len(game.rules.boxes) - 2):
        play_turn(page)
    expect(page.locator("#played-on-medium")).to_be_visible()
    record = ada.record(game)
    assert len(list(steps(record))) == len(record["moves"])
    assert not any("level" in entry for entry in record["moves"][early:])
    page.click("#review")
    expect(page.get_by_text("on Medium")).to_be_visible()


def test_a_solve_has_low_priority_and_starts_again_after_the_site_is_killed(start_site, settings):
    house = "bonus:22,saved_throws:on,three_of_a_kind:off,four_of_a_kind:off"
    site, rules = start_site(), rules_of("classic", house)
    query = {"rules": "classic", "house": house, "dice": "11666", "rolls_left": 2}
    assert Program(site).http.get("/api/v1/advice/", params=query).status_code == 202
    wait_for(lambda: on_demand.percent_solved(settings.SOLVED_DIR, rules) is not None, seconds=60)
    parents = [psutil.Process(process.pid) for process in site.processes]
    [child] = [child for parent in parents for child in parent.children()]
    assert child.nice() == min(parents[0].nice() + NICENESS, 19)

    site.kill()
    wait_for(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)
    assert not has_table(rules)
    site.start()
    wait_for(lambda: has_table(rules), seconds=SOLVE_MS / 1000)
    assert Program(site).http.get("/api/v1/advice/", params=query).status_code == 200
