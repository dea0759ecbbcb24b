"""The Daily and its admin, on a served site."""

from playwright.sync_api import expect

from daily.models import Attempt
from tests.daily.support import begin, editor_named, finish, result
from tests.support.browsing import assert_accessible, play_turn
from tests.support.people import Person
from yatzy.rules import FORCED_CLASSIC

DESKTOP = (1280, 800)


def test_an_editor_schedules_a_day_and_a_player_then_plays_it(open_page):
    admin = open_page("/admin/", person=editor_named("edda"), size=DESKTOP)
    admin.get_by_role("link", name="See the calendar").click()
    admin.click(".month [aria-current=date]")
    with admin.expect_navigation(url="**/#game"):
        admin.get_by_label("Sheet").select_option("forced-classic")
    admin.get_by_label("Title", exact=True).fill("In good order")
    admin.get_by_label("Message", exact=True).fill("Top to bottom today.")
    admin.get_by_label("Bronze").fill("1")
    admin.get_by_role("button", name="Save").click()
    expect(admin.locator(".month [aria-current=date]")).to_contain_text("In good order")

    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.locator(".daily-card").get_by_role("link", name="Play").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("In good order")
    expect(page.get_by_text("Top to bottom today.")).to_be_visible()
    page.wait_for_load_state()
    page.get_by_role("button", name="Play today’s Daily").click()
    for _ in FORCED_CLASSIC.boxes:
        play_turn(page)
    page.click("#daily-result")

    attempt = Attempt.objects.get()
    assert attempt.game.rules is FORCED_CLASSIC
    expect(page.locator(".daily-score b")).to_have_text(str(attempt.total))
    expect(page.get_by_text("the badge is yours")).to_be_visible()
    expect(page.locator(".turn-marks li")).to_have_count(len(FORCED_CLASSIC.boxes))
    countdown = page.locator(".countdown")
    expect(countdown).not_to_have_text(countdown.text_content())

    # As on a home network, where a page has no navigator.clipboard.
    page.evaluate("""() => {
        window.realClipboard = navigator.clipboard;
        Object.defineProperty(navigator, "clipboard", { value: undefined });
    }""")
    page.click("#copy")
    copied = page.evaluate("() => realClipboard.readText()")
    assert copied == page.text_content("#share-text")
    assert f"{attempt.total} points" in copied

    admin.click(".month [aria-current=date]")
    expect(admin.locator("#completion")).to_have_text("1 100%")
    expect(admin.get_by_label("Sheet")).to_be_disabled()
    expect(admin.get_by_text("someone has already begun that day")).to_be_visible()


def test_an_editor_voids_a_flagged_attempt(open_page):
    editor = editor_named("edda")
    finish(editor)
    cheat = result("Bo", 600, is_flagged=True, turn_losses=[])

    admin = open_page("/admin/", person=editor, size=DESKTOP)
    admin.get_by_role("link", name="Look at flagged attempts").click()
    expect(admin.locator("#result_list tbody tr")).to_have_count(1)
    admin.get_by_role("link", name=cheat.name, exact=True).click()
    admin.get_by_label("Reason").fill("Knew the dice")
    admin.get_by_role("button", name="Void this attempt").click()
    expect(admin.get_by_role("button", name="Restore this attempt")).to_be_visible()
    admin.wait_for_load_state()
    assert_accessible(admin)

    page = open_page("/daily/", person=editor)
    expect(page.locator("#rank")).to_have_text("1 of 1")
    page.clock.install()
    page.reload()
    page.clock.fast_forward("14:00:00")
    expect(page.get_by_role("link", name="It’s here!")).to_be_visible()


def test_an_editor_on_a_phone_voids_a_game_under_way_and_its_player_is_told(open_page):
    player = Person("Åsa")
    table = open_page(begin(player).get_absolute_url(), person=player)
    play_turn(table)
    Attempt.objects.update(is_flagged=True)

    admin = open_page("/admin/daily/attempt/", person=editor_named("edda"), size=(320, 1200))
    admin.get_by_role("link", name="Åsa", exact=True).click()
    admin.get_by_label("Reason").fill("Saw the dice in another browser")
    admin.get_by_role("button", name="Void this attempt").click()
    expect(table.locator("#line")).to_contain_text("Staff have voided this game")
    play_turn(table)

    for path, words in [
        ("/admin/daily/attempt/", ["Flagged", "Voided"]),
        ("/admin/rulings/ruling/", ["Voided", "Saw the dice in another browser", "edda"]),
    ]:
        admin.goto(path)
        for word in words:
            expect(admin.locator("#result_list").get_by_text(word)).to_be_in_viewport(ratio=1)
