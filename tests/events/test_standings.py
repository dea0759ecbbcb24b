import pytest

from accounts.models import Player
from core import solving
from events.models import Entrant, Event, Go
from events.selectors import trophies_of
from events.services import clock as event_clock
from rounds.models import Attempt
from rounds.services import ASSESSING, assess
from tests.events.support import (
    TOO_LARGE,
    api,
    begin,
    join,
    make,
    page,
    post,
    really_play,
    score,
    table,
)
from tests.support.people import HTMX, Person
from tests.support.results import count_all
from tests.support.tables import play_out


def test_ties_share_a_place_and_the_trophy(olga, asa, ada):
    event = make(olga, rounds=1)
    join(event, olga, asa, Ada=ada)
    for person, total in ((ada, 150), (asa, 200), (olga, 200)):
        score(person, event, total)
    assert not trophies_of(asa.player).exists()
    post(olga, event, "close")

    assert [row[:2] for row in table(ada, event)] == [(1, "Olga"), (1, "Åsa"), (3, "Ada")]
    assert [trophies_of(each.player).count() for each in (olga, asa, ada)] == [1, 1, 0]
    count_all()
    own, public = (each.client.get("/players/Åsa/").text for each in (asa, Person()))
    assert "Office cup" in public
    assert (event.pk in own, event.pk in public) == (True, False)


def test_the_page_gives_no_medal_to_those_who_have_yet_to_play(olga, asa, ada):
    event = make(olga)
    join(event, olga, asa, Ada=ada)
    score(ada, event, 150)
    assert [row.place for row in page(olga, event).context["table"].rows] == [1, None, None]


def test_nobody_wins_alone_or_without_finishing_a_round(olga, asa):
    alone, unplayed = make(olga), make(olga)
    join(alone, olga)
    join(unplayed, olga, asa)
    score(olga, alone, 200)
    for event in (alone, unplayed):
        post(olga, event, "close")

    assert not Event.objects.filter(is_settled=False).exists()
    assert not Entrant.objects.filter(has_won=True).exists()


def test_the_worst_rounds_are_dropped_and_a_missed_one_first(olga, ada, bo):
    event = make(olga, rounds=3, dropped=1)
    join(event, Ada=ada, Bo=bo)
    score(ada, event, 200, 150, 210)
    score(bo, event, 205, 206)
    post(olga, event, "close")

    assert table(ada, event) == [(1, "Bo", 411, [205, 206, 0]), (2, "Ada", 410, [200, 150, 210])]
    assert [row["dropped"] for row in api(ada, event)["standings"]] == [[3], [2]]


def test_accuracy_is_the_reviews_and_can_decide(olga, ada, bo):
    event = make(olga, rounds=1, decider="accuracy")
    join(event, Ada=ada, Bo=bo)
    poor = really_play(ada, event, "easy")
    Attempt.objects.update(total=999)
    perfect = play_out(begin(bo, event), "hard")

    post(olga, event, "close")
    assert "once the last games have been reviewed" in page(ada, event).text
    assess(perfect.attempt)
    event_clock.catch_up()

    reviewed = ada.client.get(f"/api/v1/games/{poor.pk}/review/").json()["seats"][0]["accuracy"]
    rows = [(row["name"], row["accuracy"]) for row in api(ada, event)["standings"]]
    assert rows == [("Bo", 100), ("Ada", round(reviewed, 1))]
    assert [trophies_of(each.player).count() for each in (bo, ada)] == [1, 0]


def test_accuracy_arrives_once_house_rules_are_solved(olga, ada):
    event = make(olga, house="bonus:50")
    join(event, Ada=ada)
    play_out(begin(ada, event))
    ASSESSING.do_all_now()
    event_clock.catch_up()
    assert (api(ada, event)["standings"][0]["accuracy"], list(ASSESSING.waiting())) == (None, [])

    solving.SOLVING.do_all_now()
    event_clock.catch_up()
    ASSESSING.do_all_now()
    assert 0 < api(ada, event)["standings"][0]["accuracy"] < 100


def test_rules_too_large_for_a_review_have_scores_only(olga, ada):
    event = make(olga, **TOO_LARGE)
    join(event, Ada=ada)
    game = really_play(ada, event)

    response = page(ada, event)
    assert "so there is no accuracy" in response.text
    assert response.context["table"].columns == ()
    assert table(ada, event)[0][2] == game.seating[0].total


def test_a_poll_sends_only_news_and_reloads_the_page_when_the_event_ends(olga, ada, clock):
    event = make(olga)
    url = page(olga, event).context["poll_url"]
    assert olga.client.get(url, headers=HTMX).status_code == 204

    join(event, Ada=ada)
    clock("2027-03-22T12:05")
    assert "Ada" in olga.client.get(url, headers=HTMX).text
    post(olga, event, "close")
    assert olga.client.get(url, headers=HTMX)["HX-Refresh"] == "true"


def crowd(event, size):
    """Entrants with a result in every round, but no games."""
    players = Player.objects.bulk_create(Player(guest_key=f"{n}") for n in range(size))
    entrants = Entrant.objects.bulk_create(Entrant(event=event, player=each) for each in players)
    for stage in event.programme:
        done = {"round": stage.round, "plays_as": "guest", "ended_at": event.starts_at}
        attempts = Attempt.objects.bulk_create(
            Attempt(player=each, total=100 + each.pk % 200, **done) for each in players
        )
        Go.objects.bulk_create(
            Go(entrant=entrant, stage=stage, attempt=attempt)
            for entrant, attempt in zip(entrants, attempts, strict=True)
        )


@pytest.mark.postgres_too
@pytest.mark.parametrize(("size", "rounds"), [(1, 1), (499, 3), (30, 20)])
def test_the_queries_are_the_same_however_many_play(olga, django_assert_num_queries, size, rounds):
    event = make(olga, rounds=rounds)
    join(event, olga)
    crowd(event, size)
    link = event.get_absolute_url()
    counts = {f"/api/v1{link}": 7, f"{link}standings/": 7, f"{link}standings.csv": 7, link: 10}

    for path, count in counts.items():
        with django_assert_num_queries(count):
            assert olga.client.get(path).status_code == 200
    assert len(table(olga, event)) == size + 1
    assert page(olga, event).context["table"].own.name == "Olga"
