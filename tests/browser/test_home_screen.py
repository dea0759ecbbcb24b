from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.support.browsing import assert_accessible, roll

STORED = """async () => {
    const names = await caches.keys();
    const requests = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
    return requests.flat().map(({ url }) => new URL(url).pathname);
}"""


@pytest.fixture
def site(start_site):
    return start_site()


def test_without_the_site_a_game_gives_way_to_the_offline_page(open_page, ada, site):
    game = ada.start()
    page = open_page(person=ada, locale="sv", sparing=False)
    devtools = page.context.new_cdp_session(page)
    page.evaluate("navigator.serviceWorker.ready")
    assert devtools.send("Page.getAppManifest")["manifest"]["name"] == "Yatzy"
    page.goto(game.get_absolute_url())
    roll(page)
    pages_stored = [path for path in page.evaluate(STORED) if not path.startswith("/static/")]
    assert pages_stored == ["/offline/sv/"]

    site.kill()
    devtools.send("Network.clearBrowserCache")
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("Hops når inte dammen")
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
    expect(page.locator(".card")).to_have_css("background-color", "rgb(253, 246, 227)")
    assert_accessible(page)

    ada.post(game, "roll")
    site.start()
    page.get_by_role("button", name="Försök igen").click()
    expect(page.locator("#table")).to_have_attribute("data-version", "2")
    page.errors[:] = [error for error in page.errors if "ERR_CONNECTION" not in error]


class ProxyWithoutSite(BaseHTTPRequestHandler):
    """Answers /502/ with a 502, and so on. With `?words` the answer is like the site's own."""

    def do_GET(self):
        path, _, words = self.path.partition("?")
        status = path.strip("/")
        self.send_response(int(status) if status.isdigit() else 502)
        if words:
            self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<h1>In words</h1>" if words else b"")


def test_a_proxy_whose_site_is_away_gives_way_to_the_offline_page(open_page, site):
    page = open_page(sparing=False)
    page.evaluate("navigator.serviceWorker.ready")
    site.kill()
    with ThreadingHTTPServer(("127.0.0.1", site.port), ProxyWithoutSite) as proxy:
        Thread(target=proxy.serve_forever, daemon=True).start()
        for path in ("/502/", "/503/", "/504/?words"):
            page.goto(path)
            expect(page.get_by_role("heading")).to_have_text("Hops can’t reach the pond")
        page.goto("/503/?words")
        expect(page.get_by_role("heading")).to_have_text("In words")
        page.close()
        proxy.shutdown()
    page.errors[:] = [error for error in page.errors if "status of 50" not in error]
