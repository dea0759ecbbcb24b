"""Phones on a home network reach the site over plain HTTP, which is no secure context."""

from playwright.sync_api import expect

from games.models import Game
from tests.support.browsing import roll
from tests.support.site import HOME_NETWORK_HOST
from tests.support.tables import play_out


def test_copy_and_the_dice_check_work_without_a_secure_context(open_page, site):
    home = f"http://{HOME_NETWORK_HOST}:{site.port}/"
    page = open_page(home)
    missing = "[isSecureContext, navigator.clipboard, navigator.serviceWorker, crypto.subtle]"
    assert page.evaluate(missing) == [False, None, None, None]

    page.click("#choices > summary")
    page.check("[name=mode][value=online]")
    page.get_by_role("button", name="Start", exact=True).click()
    page.wait_for_load_state()
    page.click("#copy-link")
    expect(page.locator("#copy-link")).to_have_text("Copied")
    table_url = page.url
    page.click("#start-with-bots")
    roll(page)
    play_out(Game.objects.get())
    page.click("#check-dice")
    for finding in ("fair", "seen-at-start", "salt-agrees"):
        expect(page.locator(f"[data-when={finding}]")).to_be_visible()

    page.goto(home)
    page.click("#choices > summary")
    name = page.locator("[name=name]")
    name.evaluate("field => field.removeAttribute('maxlength')")
    name.press("ControlOrMeta+V")
    expect(name).to_have_value(table_url)
    # Chromium remarks that this header has no effect over plain HTTP.
    page.errors[:] = [error for error in page.errors if "Cross-Origin-Opener-Policy" not in error]
