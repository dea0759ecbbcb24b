"""Playing in a real browser."""

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

AXE_TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
_RUN_AXE = """async (tags) => {
  // Preloading would put the styles inline, which the site's policy refuses.
  const options = { runOnly: tags, resultTypes: ["violations"], preload: false };
  const { violations } = await axe.run(options);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].target}: ${nodes[0].failureSummary}`);
}"""


def start_game(page, mode, rules="classic", **choices):
    page.goto("/")
    page.click("#choices > summary")
    for name, value in {"mode": mode, "rules": rules, **choices}.items():
        if name.startswith("name"):
            page.fill(f"#start [name={name}]", value)
        else:
            page.check(f"#start [name={name}][value='{value}']")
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


def cookies_of(person, site):
    cookies = person.client.cookies.values() if person else ()
    return [{"name": cookie.key, "value": cookie.value, "url": site.url} for cookie in cookies]


def violations(page):
    """What axe finds on the page as it now is, a line for each rule."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(_RUN_AXE, AXE_TAGS)


def assert_accessible(page):
    """For a state that takes some doing. A page as it opens belongs in `tour.py`."""
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        assert violations(page) == [], f"{page.url}, {scheme}"
