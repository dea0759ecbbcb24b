from playwright.sync_api import expect

from games.models import Game
from tests.support.browsing import move, play_turn, roll, score_best_box, start_game
from yatzy.rules import CLASSIC


def test_a_newcomer_plays_hops_and_checks_the_dice(open_page):
    page = open_page(sparing=False)
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_load_state()
    for _ in CLASSIC.boxes:
        roll(page)
        page.click("#die-0")
        kept = page.get_attribute("#die-0 + .die", "data-face")
        roll(page)
        expect(page.locator("#die-0 + .die")).to_have_attribute("data-face", kept)
        score_best_box(page)

    expect(page.locator(".places li")).to_have_count(2)
    game = Game.objects.get()
    totals = sorted((seat.total for seat in game.seating), reverse=True)
    assert page.locator(".places b").all_text_contents() == [str(total) for total in totals]

    page.click("#check-dice")
    for finding in ("fair", "dice-agree", "seen-at-start", "salt-agrees"):
        expect(page.locator(f"[data-when={finding}]")).to_be_visible()
    throws = [move.entry for move in game.moves.all() if move.entry["type"] == "roll"]
    expect(page.locator("#dice-count")).to_have_text(str(sum(5 - len(t["keep"]) for t in throws)))

    page.go_back()
    page.click("#again")
    expect(page.locator("#line")).to_have_text("Roll the dice to begin!")
    assert Game.objects.count() == 2


def test_a_whole_game_by_keyboard(open_page):
    page = open_page()
    start_game(page, "solo")
    press = page.keyboard.press
    for _ in CLASSIC.boxes:
        move(page, lambda: press("r"))
        expect(page.locator("#roll")).to_be_focused()
        press("2")
        expect(page.locator("#die-1")).to_be_checked()
        move(page, lambda: press("R"))
        press("ArrowDown")
        box = page.locator(".sheet button:focus")
        if box.text_content() == "0":
            press("Enter")
            expect(page.locator(".is-asking button")).to_be_focused()
        move(page, lambda: press("Enter"))
    expect(page.locator("#line")).to_be_focused()
    expect(page.locator("#line")).to_contain_text(
        f"You scored {Game.objects.get().seating[0].total}"
    )


def test_a_whole_game_without_javascript(open_page):
    page = open_page(java_script_enabled=False)
    start_game(page, "bots", "forced-classic")
    for _ in CLASSIC.boxes:
        play_turn(page)
    expect(page.locator(".places li")).to_have_count(2)


def test_a_whole_game_by_polling_when_sockets_are_blocked(open_page):
    page = open_page()
    page.route_web_socket("**/ws/**", lambda socket: socket.close())
    start_game(page, "bots")
    for _ in CLASSIC.boxes:
        play_turn(page)
    expect(page.locator(".places li")).to_have_count(2)
