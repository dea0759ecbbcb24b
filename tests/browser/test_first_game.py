import pytest
from playwright.sync_api import expect

from tests.browser.test_table import LAYOUT
from tests.support.browsing import assert_accessible, roll, score_best_box
from tests.support.tables import arrange


@pytest.mark.parametrize("has_script", [True, False], ids=["script", "plain"])
def test_a_first_game_gives_three_hints_once_and_nothing_moves(open_page, ada, has_script):
    game = ada.start()
    url = game.get_absolute_url()
    page = open_page(url, person=ada, size=(360, 640), java_script_enabled=has_script)
    hint, layout = page.locator("#first-hint"), page.evaluate(LAYOUT)

    def is_hinted(words):
        expect(hint).to_be_visible()
        expect(hint).to_contain_text(words)
        assert page.evaluate(LAYOUT) == layout

    roll(page)
    is_hinted("1/3 Tap the dice")
    if has_script:
        expect(page.locator("#announcer")).to_contain_text("Tap the dice that you want to keep")
        assert_accessible(page)
    roll(page)
    is_hinted("2/3 Tap a box")
    score_best_box(page)
    expect(hint).to_have_count(0)
    # Thrown dice could be a joker, which has the line to itself.
    arrange(game, sheets={0: {"ones": 3}}, dice=(1, 2, 3, 4, 6))
    page.reload()
    is_hinted("3/3 Get 63")
    roll(page)
    expect(hint).to_have_count(0)

    page.goto(ada.start().get_absolute_url())
    roll(page)
    expect(hint).to_be_hidden()
    expect(page.locator("#line")).to_have_css("opacity", "1")
