"""Until a round closes, its dice are only for those who have finished it."""

from itertools import product

import pytest
from websockets.exceptions import InvalidStatus

from rounds.models import Attempt
from tests.bad_input.routes import path_of, placeholders, routes
from tests.events.support import begin, join, make, post, really_play, score
from tests.support.people import Person
from tests.support.remote import Program
from tests.support.results import count_all

OF_A_GAME = ("", "table/", "check/", "qr.svg", "review/", "review/frame/", "review/try/1/")


def statuses(person, game):
    paths = [f"/games/{game.pk}/{part}" for part in OF_A_GAME]
    paths += [f"/api/v1/games/{game.pk}/{part}" for part in ("", "review/")]
    return {person.client.get(path).status_code for path in paths}


def test_a_game_is_hidden_from_all_who_could_gain_by_it(olga, asa, ada, bo):
    event, boss = make(olga), Person("Boss", is_staff=True, is_superuser=True)
    join(event, asa, Ada=ada, Bo=bo)
    first, second = really_play(asa, event), really_play(asa, event)
    ada.post(begin(ada, event), "give-up")
    score(bo, event, 200)
    begin(bo, event)

    for person in (olga, boss, ada, Person()):
        assert statuses(person, first) == {403}
    assert statuses(bo, second) == {403}
    assert "event’s round that is still open" in olga.page(first).text
    assert bo.record(first)["secret"] is None
    assert bo.record(first)["moves"]

    post(olga, event, "close")
    assert 403 not in statuses(olga, second)
    assert event.pk not in Person().page(first).text


def test_no_route_shows_a_secret_or_a_die_to_an_organiser_who_is_staff(asa):
    boss = Person("Boss", is_staff=True, is_superuser=True)
    event = make(boss)
    join(event, asa)
    game = really_play(asa, event)
    count_all()
    values = {
        "event_id": [event.pk],
        "entrant_id": [event.entrants.get().pk],
        "game_id": [game.pk],
        "object_id": [event.pk, game.pk, asa.player.results.get().pk],
        "pk": [Attempt.objects.get().pk],
        "username": ["Åsa"],
        "move": [1],
    }
    telling = [stage.round.secret for stage in event.programme]
    telling += ["data-face", '"keep"', "turn_losses", f"/games/{game.pk}/review/"]
    opened = set()
    for route in routes():
        names = placeholders(route)
        for chosen in product(*(values.get(name, []) for name in names)) if names else ():
            response = boss.client.get(path_of(route, dict(zip(names, chosen, strict=True)).get))
            text = response.getvalue().decode()
            assert [word for word in telling if word in text] == [], route
            if response.status_code == 200:
                opened.add(route)

    assert {"/players/<str:username>/", "/events/<event:event_id>/standings.csv"} <= opened
    assert not [route for route in opened if "game_id" in route or "daily/attempt" in route]
    probe = boss.client.get("/admin/events/event/?stages__round__secret__startswith=a")
    assert probe.status_code == 400


def test_a_socket_is_refused(site, olga, asa):
    event = make(olga)
    join(event, asa)
    game = begin(asa, event)
    with pytest.raises(InvalidStatus, match="403"), Program(site).socket(game.get_absolute_url()):
        pass
