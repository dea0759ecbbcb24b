from playwright.sync_api import expect


def test_a_switch_that_is_refused_says_why(open_page, ada):
    page = open_page(ada.start().get_absolute_url(), person=ada)
    refusal = {"status": 429, "content_type": "text/plain", "body": "Too many new players."}
    page.route("**/settings/", lambda route: route.fulfill(**refusal))
    page.get_by_label("Menu and settings").click()
    page.get_by_role("switch", name="Fast bots").click()
    expect(page.locator("#line")).to_have_text("Too many new players.")
    expect(page.locator("#menu")).to_be_hidden()
    page.errors[:] = [error for error in page.errors if "429" not in error]
