from playwright.sync_api import expect

from scorepad.models import ScorePad
from tests.book.support import night
from tests.scorepad.support import post
from tests.support.browsing import assert_accessible
from tests.support.people import Person


def finish(page, person, chances):
    """The last box is tapped. All before it are written behind the page's back."""
    pad = ScorePad.objects.get(pk=page.url.split("/")[-2])
    for box in pad.rules.boxes:
        for player, points in enumerate(chances):
            if (player, box.key) != (0, "chance"):
                cell = f"{player}:{box.key}"
                post(person, pad, "write", cell=cell, points=points * (box.key == "chance"))
    page.reload()
    page.click("#cell-0-chance")
    page.click(f"[name=points][value='{chances[0]}']")
    expect(page.locator("#book")).to_be_visible()


def test_a_family_keeps_two_nights_under_its_rules_and_shares_its_book(open_page):
    ada = Person()
    night(ada, Mormor=10, Bo=9)
    page = open_page("/scorepad/?rules=scandinavian&house=bonus:25", person=ada)
    page.get_by_role("button", name="Mormor").click()
    expect(page.locator("[name=name_1]")).to_have_value("")
    page.get_by_role("button", name="Mormor").click()
    expect(page.locator("[name=name_1]")).to_have_value("Mormor")
    page.get_by_role("button", name="Start", exact=True).click()
    page.click("#house")
    expect(page.locator("#house-rules")).to_contain_text("The bonus is 25 points, not 50.")

    finish(page, ada, [20, 25])
    with page.expect_navigation():
        page.click("#again")
    finish(page, ada, [29, 12])
    page.click("#book")
    page.get_by_label("Occasion").fill("Christmas 2020")
    page.get_by_label("Date").fill("2020-12-24")
    page.click("#save")
    page.click(".book-back")
    expect(page.locator(".book-records")).to_contain_text("Mormor’s 29, Christmas 2020")
    page.click("#share")

    reader = open_page(page.input_value("#book-link"))
    reader.click(".portraits a:has-text('Mormor')")
    expect(reader.locator(".standing dd")).to_have_text(
        ["2", "1", "29", "24.5", "1", "1", "10", "10"]
    )
    expect(reader.locator(".tallies b")).to_have_text("2–1")
    assert "shared" not in reader.evaluate("document.referrer")
    assert_accessible(reader)
    reader.get_by_role("button", name="Svenska").click()
    expect(reader.locator("html")).to_have_attribute("lang", "sv")
