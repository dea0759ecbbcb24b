import pytest

from games.presenters.table import table_context
from tests.support.people import Person
from tests.support.results import finish, seat_at_table
from tests.support.tables import play_out, stored


def ending(game, *seats):
    return table_context(game, seats, "")["ending"]


@pytest.mark.parametrize(
    ("totals", "seats", "margin"),
    [
        ((200, 199, 150), (0,), "1 point ahead of Bo."),
        ((200, 199, 150), (1,), "You were 1 point behind."),
        ((200, 199, 150), (2,), "You were 50 points behind."),
        ((150, 180, 200), (), "20 points ahead of Bo."),
        ((200, 200, 150), (1,), ""),
        ((200, 200, 150), (), ""),
        ((200, 200, 150), (2,), "You were 50 points behind."),
    ],
)
def test_the_margin_is_the_viewers_own(db, totals, seats, margin):
    table = seat_at_table(*map(Person, ("Ada", "Bo", "Cleo")), mode="online")
    assert ending(finish(table, *totals, count=False), *seats).margin == margin


def test_around_one_device_the_margin_is_the_winners(ada):
    game = finish(ada.start("local", name_1="Åsa", name_2="Jörg"), 150, 180, count=False)
    assert ending(game, 0, 1).margin == "30 points ahead of Åsa."


def test_a_forfeit_has_no_margin(ada, bo):
    game = ada.start("online", pace="days")
    bo.post(game, "join")
    bo.post(game, "give-up")
    game = play_out(game)
    assert game.state.is_finished
    assert [ending(game, *seats).margin for seats in ((0,), (1,), ())] == ["", "", ""]


def test_only_a_finished_game_for_one_shows_its_total_large(ada):
    assert ending(finish(ada.start(), 231), 0).lone_total == "231"
    assert ending(finish(ada.start("bots"), 231, 100), 0).lone_total == ""
    given_up = ada.start()
    ada.post(given_up, "give-up")
    assert ending(stored(given_up), 0).lone_total == ""
