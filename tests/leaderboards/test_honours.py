from datetime import timedelta

import pytest

from events.tasks import catch_up
from leaderboards.honours import honours_of
from leaderboards.services import counting
from puzzles.models import Puzzler
from reviews.models import ReviewedSeat
from tests.daily.conftest import clock  # noqa: F401
from tests.daily.support import MONDAY, TUESDAY, begin, result
from tests.support.results import bar, finish, score, void

pytestmark = pytest.mark.postgres_too


def earned(person):
    return {honour.key for honour in honours_of(person.player) if honour.is_earned}


def test_the_dailys_achievements_wait_for_the_close_and_follow_rulings(members, clock):  # noqa: F811
    ada = members[0]
    assert earned(ada) == set()
    first = finish(begin(ada), 200)
    result("Bo", 100)
    assert earned(ada) == {"daily"}
    for day in (TUESDAY + timedelta(offset) for offset in range(6)):
        clock(day)
        finish(begin(ada), 200)
    clock(MONDAY + timedelta(8))
    counting.rebuild()
    assert earned(ada) == {"daily", "streak", "day_won", "champion"}
    assert earned(members[1]) == {"daily"}
    void(first)
    counting.rebuild()
    assert earned(ada) == {"daily", "champion"}
    bar(ada)
    counting.rebuild()
    assert earned(ada) == {"daily"}


def test_accuracy_and_puzzles_earn_achievements_that_a_profile_shows(members):
    ada = members[0]
    for accuracy, expected in [(94.9, set()), (95, {"sharp"})]:
        game = score(ada, 200)
        times = {"finished_at": game.finished_at, "hidden_until": game.finished_at}
        ReviewedSeat.objects.create(seat=game.seating[0], accuracy=accuracy, **times)
        assert earned(ada) == expected
    void(game)
    counting.COUNTING.do_all_now()
    Puzzler.objects.create(player=ada.player, solved=49)
    assert earned(ada) == {"puzzle"}
    assert "49 of 50" in members[1].client.get("/players/Ada/").text


def test_an_events_round_and_its_trophy_earn_achievements(members):
    ada, bo, _ = members
    url = ada.client.post("/events/new/", {"title": "Cup", "rules": "classic", "rounds": 1}).url
    for person, total in [(ada, 250), (bo, 200)]:
        person.client.post(f"{url}join/")
        assert earned(person) == set()
        finish(begin(person, f"{url}play/"), total)
    ada.client.post(f"{url}close/")
    catch_up.apply(throw=True)
    assert (earned(ada), earned(bo)) == ({"event_round", "event_won"}, {"event_round"})
