import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.services import delete_player
from daily.models import Attempt
from daily.services import void
from rounds.services import restore
from tests.clubs.support import about, join, make, make_event, page, post, roll, score, table
from tests.daily import support as daily
from tests.events import support as events
from tests.support import results
from tests.support.people import Person

WEEK = "Week 12, 2027"


def test_todays_table_has_the_clubs_own_people_guests_too(club, olga, asa, ada):
    score(Person("Outsider"), 400)
    game = score(ada, 250)
    score(olga, 250)
    assert page(asa, club).context["awaited"] == ["Åsa"]
    daily.begin(asa)
    assert table(asa, club) == [(1, "Ada", 250), (1, "Olga", 250), (None, "Åsa", "Still playing")]
    assert club.path in ada.page(game).text


def test_games_are_linked_only_for_those_who_have_finished(club, olga, asa, ada):
    game = score(ada, 250)
    asa.post(daily.begin(asa), "give-up")
    assert not any(game.pk in page(person, club).text for person in (olga, asa))
    own = score(olga, 200)
    assert game.pk in page(olga, club).text
    olga.client.post("/accounts/visibility/", {"is_private": "on"})
    assert own.pk not in page(ada, club).text


def test_a_void_and_a_bar_hold_in_every_table(club, olga, asa, ada, clock):
    for person, total in ((olga, 300), (asa, 250), (ada, 200)):
        score(person, total)
    attempt = Attempt.objects.get(total=300)
    void(attempt, reason="Knew the dice", by="edda")
    results.bar(asa)
    assert table(ada, club) == [
        (1, "Ada", 200),
        (None, "Olga", "Unranked"),
        (None, "Åsa", "Unranked"),
    ]
    assert table(ada, club, "league/") == [(1, "Ada", 50)]
    assert "Knew the dice" not in page(ada, club).text

    clock("2027-03-29T12:00")
    assert roll(ada, club) == {WEEK: []}
    restore(Attempt.objects.get(total=300), reason="A mistake", by="edda")
    assert roll(ada, club) == {WEEK: ["Olga"]}


def test_the_league_gives_points_among_members_and_a_newcomer_brings_this_weeks(olga, asa, clock):
    score(asa, 200)
    score(olga, 300)
    score(Person("Outsider"), 400)
    clock("2027-03-24T12:00")
    club = make(olga)
    join(club, asa)
    score(asa, 100)
    for part in ("league/", "league/2027-03/"):
        assert table(asa, club, part) == [(1, "Åsa", 33 + 50), (2, "Olga", 67)]
    for key in ("2027-W11", "2027-W13", "2027-W60"):
        assert page(asa, club, f"league/{key}/").status_code == 404


def test_the_roll_stays_whoever_joins_leaves_or_goes(club, olga, asa, ada, clock):
    star = Person("Star")
    for person, total in ((star, 400), (asa, 300), (ada, 250), (olga, 200)):
        score(person, total)
    assert roll(olga, club) == {}
    clock("2027-03-29T12:00")
    final = [(1, "Åsa", 75), (2, "Ada", 50), (3, "Olga", 25)]

    join(club, star)
    post(asa, club, "leave")
    about(olga, club, ada, "remove")
    assert table(olga, club, "league/2027-W12/") == final
    assert table(olga, club, "league/2027-03/") == [(1, "Star", 67), (2, "Olga", 33)]
    join(club, asa)
    assert table(olga, club, "league/2027-W12/") == final

    clock("2027-04-02T12:00")
    assert roll(olga, club) == {"March 2027": ["Star"], WEEK: ["Åsa"]}
    delete_player(asa.player)
    assert roll(olga, club) == {"March 2027": ["Star"], WEEK: ["A former player"]}


def test_members_have_their_faces_in_every_table(club, asa):
    score(asa, 200)
    for part in ("", "league/", "members/"):
        [body] = re.findall(r"(?s)<table.*?</table>", page(asa, club, part).text)[:1]
        assert asa.player.face.picture in body


def test_an_events_winner_stays_on_the_roll(club, olga, asa):
    event = make_event(olga, club, everyone=1)
    events.score(asa, event, 250)
    events.post(olga, event, "close")
    post(asa, club, "leave")
    [honour] = page(olga, club, "champions/").context["event_roll"]
    assert honour.names == ["Åsa"]


def test_head_to_heads_count_shared_days_and_online_games(club, olga, asa, ada, clock):
    for day, own, theirs in ((22, 200, 100), (23, 200, 200), (24, 300, 100)):
        clock(f"2027-03-{day}T12:00")
        score(olga, own)
        score(asa, theirs)
    score(ada, 301)
    results.match(asa, olga)
    members = page(olga, club, "members/").context["members"]
    assert {member.name: member.records for member in members} == {
        "Olga": ((0, 0, 0), (0, 0, 0)),
        "Ada": ((0, 0, 1), (0, 0, 0)),
        "Åsa": ((2, 1, 0), (0, 0, 1)),
    }


QUERIES = {"": 12, "league/": 7, "champions/": 11, "members/": 9, "manage/": 8}


@pytest.mark.parametrize("more", [0, 5])
def test_pages_take_the_same_queries_however_many_play(club, olga, clock, more):
    people = [olga, *(Person(f"Member{number}") for number in range(more + 1))]
    join(club, *people)
    for day in ("03-22", "03-30", "04-06")[: 2 + bool(more)]:
        clock(f"2027-{day}T12:00")
        for number, person in enumerate(people):
            score(person, 200 + number)
        ended = make_event(olga, club, everyone=1)
        events.score(olga, ended, 200)
        events.post(olga, ended, "close")
    for _ in range(more // 2 + 1):
        make_event(olga, club, everyone=1, every="week")
    counts = {}
    for part in QUERIES:
        with CaptureQueriesContext(connection) as queries:
            assert page(olga, club, part).status_code == 200
        counts[part] = len(queries)
    assert counts == QUERIES
