"""No two seats at a table read alike."""

import pytest

from games.presenters.table import table_context
from tests.support.people import Person
from tests.support.results import finish
from tests.support.tables import stored


def table_of(*names):
    host, *guests = people = [Person() for _ in names]
    game = host.start("online", players=len(names), name=names[0])
    for guest, name in zip(guests, names[1:], strict=True):
        guest.post(game, "join", name=name)
    return stored(game), people


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        (["Anna", "Bo", "anna"], ["Anna (1)", "Bo", "anna (3)"]),
        (["Player 2", ""], ["Player 2 (1)", "Player 2 (2)"]),
        (["Ada", "you"], ["Ada", "you (2)"]),
        (["Anna", "Anna", "Anna (1)"], ["Anna (1)", "Anna (2)", "Anna (1) (3)"]),
    ],
)
def test_namesakes_are_told_apart_at_no_cost(db, django_assert_num_queries, given, shown):
    game, _ = table_of(*given)
    with django_assert_num_queries(1):
        assert [seat.display_name for seat in game.seating] == shown


def test_a_guest_named_like_a_member_is_told_apart_everywhere_but_in_the_record(bo):
    anna, watcher = Person("Anna"), Person()
    game = anna.start("online")
    bo.post(game, "join", name="Anna")
    assert "With Anna (2)" in anna.client.get("/").text
    bo.post(game, "roll", salt="x")
    anna.post(game, "roll", salt="x")
    assert "Salt of Anna (" in watcher.client.get(f"/games/{game.pk}/check/").text
    finish(game, 100, 200, count=False)
    assert "Anna (2) wins with 200!" in anna.page(game).text
    assert [seat["name"] for seat in watcher.record(game)["seats"]] == ["Anna", "Anna"]


def test_names_that_begin_alike_keep_their_ends_in_tabs_heads_and_places(db):
    game, _ = table_of("Alexandra", "Alexander")
    finish(game, 100, 200, count=False)
    page = Person().page(game).text
    # A tab, two column heads and a place.
    assert [page.count(f'"name-tail">{end}<') for end in ("ra", "er")] == [4, 4]
    assert table_context(stored(game), (), "")["line"] == "Alexander wins with 200!"
