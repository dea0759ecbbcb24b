from datetime import timedelta

import pytest

from accounts import services as accounts
from leaderboards import boards, ownership, tasks
from leaderboards.selectors import read_boards
from leaderboards.services import counting, standings
from reviews.models import ReviewedSeat
from reviews.services import REVIEWING
from tests.daily.conftest import clock  # noqa: F401
from tests.daily.support import FRIDAY, MONDAY, THURSDAY, TUESDAY, WEDNESDAY, begin
from tests.releases.comparing import board_in
from tests.support.people import Person
from tests.support.results import (
    all_figures,
    bar,
    count_all,
    finish,
    lift,
    really_play,
    score,
    seat_at_table,
    throw_once,
    void,
)
from tests.support.tables import arrange
from yatzy.rules import MAXI

pytestmark = [pytest.mark.postgres_too, pytest.mark.django_db]

MEAN = boards.mean_board("classic")


@pytest.fixture
def three_games(monkeypatch):
    monkeypatch.setattr("leaderboards.recent.RECENT_GAMES", 3)


def top(key):
    """Also after a rebuild."""
    count_all(), standings.RENEWING.do_all_now()
    figures = all_figures()
    counting.rebuild()
    assert all_figures() == figures
    return [
        (row.player.name, row.value) for row in read_boards([key], size=9, viewer=None)[key].top
    ]


def test_the_mean_is_of_the_last_20_games_on_one_sheet(members, client):
    ada = members[0]
    for total in [100, *[200] * 18]:
        score(ada, total)
    score(ada, 400, rules=MAXI)
    assert top(MEAN) == []
    score(ada, 200)
    assert top(MEAN) == [("Ada", 1950)]
    last = score(ada, 210)
    assert board_in(client.get("/leaderboards/classic/mean/").text) == ["1 Ada 200.5"]
    ruling = void(last)
    assert top(MEAN) == [("Ada", 1950)]
    lift(ruling)
    assert top(MEAN) == [("Ada", 2005)]
    assert ownership.export(ada.player)["recent_boards"] == [
        {"board": MEAN, "value": 2005, "game": last.id}
    ]


def test_giving_up_a_bad_game_does_not_hide_it(members, three_games):
    ada = members[0]
    score(ada, 200), score(ada, 200), score(ada, 200)
    never_begun = seat_at_table(ada)
    ada.client.post(f"/games/{never_begun.id}/give-up/")
    assert top(MEAN) == [("Ada", 2000)]
    bad = throw_once(seat_at_table(ada))
    arrange(bad, sheets={0: {"chance": 20}})
    ada.client.post(f"/games/{bad.id}/give-up/")
    assert top(MEAN) == [("Ada", 1400)]


def test_a_bar_and_a_private_profile_keep_a_mean_off_the_board(members, three_games):
    ada = members[0]
    score(ada, 200), score(ada, 200), score(ada, 200)
    ruling = bar(ada)
    assert top(MEAN) == []
    lift(ruling)
    ada.client.post("/accounts/visibility/", {"is_private": "on"})
    assert top(MEAN) == []
    assert "Your profile is private" in ada.client.get("/leaderboards/classic/mean/").text
    ada.client.post("/accounts/visibility/")
    assert top(MEAN) == [("Ada", 2000)]
    accounts.delete_player(ada.player)
    assert top(MEAN) == []


def test_accuracy_follows_the_reviews_which_come_after_the_count(members, three_games, client):
    games = [really_play(members[0]) for _ in range(3)]
    assert top(boards.ACCURACY) == []
    REVIEWING.do_all_now()
    mean = sum(ReviewedSeat.objects.values_list("accuracy", flat=True)) / 3
    assert top(boards.ACCURACY) == [("Ada", round(10 * mean))]
    assert board_in(client.get("/leaderboards/accuracy/").text) == [f"1 Ada {mean:.1f}%"]
    void(games[0])
    assert top(boards.ACCURACY) == []


def test_a_streak_runs_out_by_itself_and_a_void_breaks_it(members, clock):  # noqa: F811
    games = []
    for day in (MONDAY, TUESDAY, WEDNESDAY):
        clock(day)
        games.append(finish(begin(members[0]), 200))
    clock(THURSDAY, "23:00")
    tasks.drop_past_boards.apply(throw=True)
    assert top(boards.streak_board()) == [("Ada", 3)]
    ruling = void(games[1])
    assert top(boards.streak_board()) == top(boards.LONGEST_STREAKS) == []
    lift(ruling)
    clock(FRIDAY, "00:01")
    assert (top(boards.streak_board()), top(boards.LONGEST_STREAKS)) == ([], [("Ada", 3)])


def test_a_guests_games_and_days_come_along_to_an_account(members, clock, three_games):  # noqa: F811
    ada, guest = members[0], Person()
    finish(begin(ada), 200), score(ada, 100)
    clock(MONDAY + timedelta(1))
    finish(throw_once(begin(guest)), 200), score(guest, 200), score(guest, 300)
    accounts.merge(guest=guest.player, member=ada.player)
    assert (top(MEAN), top(boards.streak_board())) == ([("Ada", 2000)], [("Ada", 2)])
