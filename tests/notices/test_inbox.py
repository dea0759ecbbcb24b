"""An inbox holds what is true now, at one query a page."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Block
from games.services import play
from notices.selectors import waiting
from tests.events import support as events
from tests.games.support import online_game, take_turn
from tests.notices.support import inbox_of, kinds_for
from tests.support.people import Person
from tests.support.query_plans import whole_reads
from tests.support.tables import arrange, play_out, stored
from yatzy.game import ForfeitReason
from yatzy.moves import Forfeit, Reclaim, Timeout

pytestmark = [pytest.mark.django_db, pytest.mark.postgres_too]


def title_of(person, path):
    return re.search("<title>(.*)</title>", person.client.get(path).text)[1]


def apply(game, move):
    with play.locked(game.pk) as locked:
        play.apply_move(locked, move)


@pytest.fixture
def asked(ada, bo):
    """Ada has asked Bo for a rematch."""
    game, *_ = online_game(ada, bo)
    play_out(game)
    assert inbox_of(ada) == inbox_of(bo) == []
    ada.post(game, "again")
    return game


def test_a_move_is_in_one_inbox_at_a_time():
    game, first, second = online_game(Person("Ada"), Person("Bo"), pace="days")
    first.start("bots")
    text = f"It’s your move against {second.user}."
    assert inbox_of(first) == [{"kind": "your_move", "url": f"/games/{game.pk}/", "text": text}]
    assert inbox_of(second) == []
    take_turn(first, game)
    assert (kinds_for(first), kinds_for(second)) == ([], ["your_move"])
    second.post(game, "give-up")
    assert inbox_of(second) == []


def test_a_table_calls_those_whom_it_waits_for(ada, bo):
    game = ada.start("online")
    assert inbox_of(ada) == []
    bo.post(game, "join", name="Bo")
    arrange(game, seat=1)
    assert stored(game).awaited == [0]
    assert inbox_of(ada)[0]["text"] == "Your game with Bo is ready. Come to the table!"
    ada.page(game)
    assert inbox_of(ada) == []


@pytest.mark.parametrize("seat", [0, 5])
def test_a_turn_that_a_bot_plays_is_nobodys_move(seat):
    people = [Person() for _ in range(6)]
    game = people[0].start("online", players=6, pace="days")
    for person in people[1:]:
        person.post(game, "join")

    def needed():
        return [index for index, person in enumerate(people) if waiting(person.player.pk)]

    arrange(game, seat=seat)
    assert needed() == [seat]
    apply(game, Forfeit(seat, ForfeitReason.TIMED_OUT))
    assert needed() == []
    apply(game, Reclaim(seat))
    assert needed() == [seat]
    apply(game, Timeout(seat))
    assert needed() == []


def test_a_rematch_is_offered_to_the_other(asked, ada, bo):
    assert (kinds_for(ada), kinds_for(bo)) == ([], ["rematch"])
    assert inbox_of(bo)[0]["url"] == asked.get_absolute_url()


@pytest.mark.parametrize("how", ["accepted", "withdrawn", "declined", "blocked", "gone", "lapsed"])
def test_an_offer_goes_when_it_no_longer_holds(asked, ada, bo, how):
    with time_machine.travel(timezone.now()) as clock:
        {
            "accepted": lambda: bo.post(asked, "again"),
            "withdrawn": lambda: ada.post(asked, "again/withdraw"),
            "declined": lambda: bo.post(asked, "again/decline"),
            "blocked": lambda: Block.objects.create(blocker=bo.player, blocked=ada.player),
            "gone": lambda: ada.player.delete(),
            "lapsed": lambda: clock.shift(timedelta(minutes=61)),
        }[how]()
        assert "rematch" not in kinds_for(bo)


def test_declining_leaves_nobody_waiting_and_is_only_for_those_asked(asked, ada, bo):
    assert Person().post(asked, "again/decline").status_code == 403
    ada.post(asked, "again/decline")
    assert 'id="withdraw"' in ada.page(asked).text
    assert bo.post(asked, "again/decline").url == "/inbox/"
    assert 'id="again"' in ada.page(asked).text
    told = ["said no thanks" in person.page(asked).text for person in (ada, bo, Person())]
    assert told == [True, False, False]
    bo.post(asked, "again")
    assert "said no thanks" not in ada.page(asked).text


def test_the_count_is_in_the_title_but_leaves_out_the_game_on_the_page(ada, bo):
    games = [arrange(online_game(ada, bo, pace="days")[0], seat=0) for _ in range(2)]
    assert title_of(ada, "/privacy/") == "(2) Privacy · Yatzy"
    assert title_of(ada, games[0].get_absolute_url()).startswith("(1) ")
    assert title_of(bo, "/privacy/") == "Privacy · Yatzy"
    assert ada.client.get("/inbox/count/", {"at": games[1].pk}).json()["shown"] == "1"
    assert ada.client.get("/inbox/count/", {"at": "x" * 17}).status_code == 400


def test_an_events_round_does_not_nag_at_its_own_table():
    ada = Person("Ada")
    event = events.make(ada)
    events.join(event, ada)
    game = events.begin(ada, event)
    assert title_of(ada, "/privacy/").startswith("(1) ")
    assert not title_of(ada, game.get_absolute_url()).startswith("(")


def test_the_count_costs_one_query_and_none_without_a_row(asked, bo):
    def queries(client, path):
        with CaptureQueriesContext(connection) as captured:
            answer = client.get(path)
        return answer, ["item_kind" in query["sql"] for query in captured]

    assert queries(bo.client, "/privacy/")[1] == [False, True]  # The other reads their look.
    assert queries(bo.client, "/leaderboards/")[1].count(True) == 1
    assert queries(bo.client, "/")[1].count(True) == 2  # It lists the items too.
    first_visit, spent = queries(Client(), "/privacy/")
    assert (spent, "guest" in first_visit.cookies) == ([], False)
    assert True not in queries(Person().client, "/")[1]


def test_the_count_reads_no_whole_table(asked, bo):
    player = bo.player.pk
    with whole_reads() as statements:
        assert waiting(player, except_at="another")
    assert [tables for tables, _ in statements] == [set()]


def test_names_stay_text_and_a_stranger_has_an_empty_inbox(ada, bo):
    game = ada.start("online", pace="days")
    bo.post(game, "join", name="<b>Bo & co")
    arrange(game, seat=0)
    assert "against &lt;b&gt;Bo &amp; co." in ada.client.get("/inbox/").text
    assert Client().get("/api/v1/inbox/").json() == {"items": []}
    assert "Nothing is waiting" in Client().get("/inbox/").text


def test_a_closed_site_shows_a_guest_no_count(asked, bo, settings):
    settings.MEMBERS_ONLY = True
    page = bo.client.get("/accounts/login/").text
    assert "inbox" not in page
    assert "<title>(" not in page
