import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import cookies_of
from tests.support.site import HOME_NETWORK_HOST
from yatzy.solver import on_demand

PHONE = (390, 844)
WAIT_MS = 30_000
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
HOME_NETWORK = f"--host-resolver-rules=MAP {HOME_NETWORK_HOST} 127.0.0.1"
# Drawing every frame and storing the offline page are much of a test's time.
SPARING = {"reduced_motion": "reduce", "service_workers": "block"}
# A test taps faster than any person, so the site would take its taps for double ones.
FORGET_LAST_TAP = 'addEventListener("pointerdown", () => sessionStorage.removeItem("last-tap"))'


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        installed = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        program = installed or playwright.chromium.executable_path
        if not Path(program).exists():
            (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
        expect.set_options(timeout=WAIT_MS)
        yield playwright.chromium.launch(executable_path=program, args=[*QUIET, HOME_NETWORK])


@pytest.fixture
def open_page(browser, site):
    """Opens a page in a browser profile of its own, signed in as `person` if given.

    With `double_taps` the site's guard against them is left on, and without `sparing` the page
    has its motion and its service worker.
    The test fails if the page logs an error. Clear `page.errors` where one is expected.
    """
    pages = []

    def open_page(path="/", *, person=None, size=PHONE, double_taps=False, sparing=True, **options):
        options = SPARING | options if sparing else options
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(base_url=site.url, viewport=viewport, **options)
        context.set_default_timeout(WAIT_MS)
        context.add_cookies(cookies_of(person, site))
        if not double_taps:
            context.add_init_script(FORGET_LAST_TAP)
        page = context.new_page()
        page.errors = []
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("console", lambda log: log.type == "error" and page.errors.append(_told(log)))
        pages.append(page)
        if path:
            page.goto(path)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert [error for page in pages for error in page.errors] == []


@pytest.fixture
def other_solve(settings):
    """Holds up the site's solves until it is released."""
    settings.SOLVED_DIR.mkdir(exist_ok=True)
    lock = FileLock(on_demand.lock_in(settings.SOLVED_DIR))
    lock.acquire()
    yield lock
    lock.release()


def _told(log):
    """Chromium's words for a failed request don't say which it was."""
    return f"{log.text} ({urlsplit(log.location['url']).path})"
