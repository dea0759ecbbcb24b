"""Playing in a real browser."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

# A name that the tests' browser takes for 127.0.0.1, without trusting it as it does localhost.
HOME_NETWORK_HOST = "yatzy.test"


def start_game(page, mode, rules="classic", **choices):
    page.goto("/")
    for name, value in {"mode": mode, "rules": rules, **choices}.items():
        if name.startswith("name"):
            page.fill(f"[name={name}]", value)
        else:
            page.check(f"[name={name}][value='{value}']")
    page.get_by_role("button", name="Start", exact=True).click()
    page.wait_for_load_state()


def move(page, action):
    """Do something, and wait for the table that answers it."""
    version = page.get_attribute("#table", "data-version")
    action()
    expect(page.locator("#table")).not_to_have_attribute("data-version", version)
    expect(page.locator(".is-busy")).to_have_count(0)
    page.wait_for_load_state()


def roll(page):
    expect(page.locator("#roll.primary")).to_be_visible()
    move(page, page.locator("#roll").click)


def score_best_box(page):
    boxes = page.locator(".sheet button")
    points = [int(text) for text in boxes.all_text_contents()]
    best = page.locator("#" + boxes.nth(points.index(max(points))).get_attribute("id"))
    if not max(points):
        best.click()
        expect(page.locator(".is-asking")).to_be_visible()
    move(page, best.click)


def play_turn(page):
    roll(page)
    score_best_box(page)


def assert_accessible(page):
    """axe finds nothing, in either theme."""
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        results = Axe().run(page)
        assert results.violations_count == 0, f"{page.url}, {scheme}: {results.generate_report()}"
