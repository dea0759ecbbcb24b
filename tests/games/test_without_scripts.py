"""Without scripts a page that a tap brought is covered for a moment, so a second does no harm."""

import html
import re

from tests.games.support import online_game, take_turn
from tests.support.tables import play_out


def reload_of(page):
    """Where the page reloads itself from, and whether it is covered first."""
    [tag] = re.findall(r'<meta http-equiv="refresh"[^>]*>', page.text)
    return html.unescape(re.search(r'url=([^"]+)', tag)[1]), "data-after-tap" in tag


def assert_covered_only_after_the_tap(person, page):
    address, is_covered = reload_of(page)
    assert is_covered
    assert reload_of(person.client.get(address)) == (address, False)


def test_the_page_that_waits_for_a_bot(ada):
    game = ada.start("bots")
    take_turn(ada, game)
    assert_covered_only_after_the_tap(ada, ada.page(game))


def test_the_page_with_withdraw_where_rematch_was(ada, bo):
    game = play_out(online_game(ada, bo)[0])
    assert_covered_only_after_the_tap(ada, ada.client.get(ada.post(game, "again").url))


def test_the_page_that_looks_for_an_opponent(ada):
    ada.start("quick")
    assert_covered_only_after_the_tap(ada, ada.client.get("/quick-match/"))


def test_a_watchers_page_is_never_covered(ada, bo):
    assert not reload_of(bo.page(ada.start("bots")))[1]
