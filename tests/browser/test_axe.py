from tests.support.browsing import violations


def test_an_inaccessible_page_would_be_noticed(browser):
    page = browser.new_page()
    page.set_content('<html lang="en"><title>Pond</title><button></button></html>')
    found = violations(page)
    page.close()
    assert any("button-name" in rule for rule in found)
