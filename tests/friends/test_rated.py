from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from games.models import Game
from leaderboards import rating
from leaderboards.models import Standing
from leaderboards.services import counting
from tests.friends.support import challenge, inbox, reads
from tests.support import results
from tests.support.people import Person
from tests.support.races import at_once
from tests.support.tables import stored

PAST_THE_THIRD = "only a pair’s first three games a day count"


@pytest.fixture(autouse=True)
def _noon(time_machine):
    time_machine.move_to(timezone.localtime().replace(hour=12))


def begin(host, guest, **fields):
    game = challenge(host, guest.user.username, rated=1, **{"pace": "days"} | fields)
    guest.post(game, "join")
    return stored(game)


def test_both_see_that_it_is_rated_and_it_moves_their_ratings(ada, bo):
    game = challenge(ada, "Bo", rated=1, pace="days")
    assert inbox(bo) == ["Ada challenges you to a rated game."]
    assert all("This match is rated." in reads(person, game) for person in (ada, bo))
    bo.post(game, "join")
    results.finish(stored(game), 220, 180)
    assert results.rating_of(ada)[0] > 1500 > results.rating_of(bo)[0]
    assert "Rated rematch" in reads(bo, game)
    record = ada.record(game)
    assert (record["format"], record["mode"]) == (1, "online")


def test_only_a_pairs_first_three_a_day_count(ada, bo, cy, time_machine):
    results.match(ada, bo)  # A quick match takes none of the three.
    games = [results.finish(begin(*pair), 220, 180) for pair in [(ada, bo), (bo, ada), (ada, bo)]]
    assert [game.rated for game in games] == [True] * 3
    results.void(games[0])

    assert "Unrated rematch" in reads(bo, games[2])
    assert PAST_THE_THIRD in ada.client.get("/games/challenge/?opponent=Bo").text
    waiting = challenge(ada, "Bo", rated=1, pace="days")
    assert PAST_THE_THIRD in reads(bo, waiting)
    assert inbox(bo) == ["Ada challenges you to a game."]
    ada.post(games[2], "again")
    bo.post(games[2], "again")
    fourth = stored(games[2]).rematch
    assert PAST_THE_THIRD in reads(ada, fourth)
    assert PAST_THE_THIRD in reads(ada, results.finish(fourth, 220, 180))
    assert ada.player.rated_seats.count() == 3
    assert begin(ada, cy).rated

    figures = results.all_figures()
    counting.rebuild()
    assert results.all_figures() == figures

    time_machine.shift(timedelta(hours=13))
    bo.post(waiting, "join")
    assert stored(waiting).rated


def test_a_game_that_is_called_off_takes_none_of_the_three(ada, bo):
    for _ in range(3):
        bo.post(begin(ada, bo, pace="fast"), "call-off")
    assert begin(ada, bo).rated


def test_of_games_that_begin_at_once_three_count(transactional_db):
    ada, bo = Person("Ada"), Person("Bo")
    offers = [(bo, challenge(ada, "Bo", rated=1, pace="days")) for _ in range(3)]
    offers += [(ada, challenge(bo, "Ada", rated=1, pace="days")) for _ in range(3)]
    answers = at_once(*(lambda one=one, game=game: one.post(game, "join") for one, game in offers))
    assert [answer.status_code for answer in answers] == [302] * 6
    assert Game.objects.filter(rated=True).count() == 3


def test_an_upgrade_establishes_ratings_of_five_games(ada, bo, cy, monkeypatch):
    monkeypatch.setattr(rating, "PROVISIONAL_MATCHES", 10)
    for rival in [bo] * 4 + [cy]:
        results.match(ada, rival)
    monkeypatch.undo()
    assert not Standing.objects.filter(board="ratings")
    [name] = [key[1] for key in MigrationLoader(None).disk_migrations if "five_games" in key[1]]
    import_module(f"leaderboards.migrations.{name}").establish(apps, None)
    assert Standing.objects.get(board="ratings").player == ada.player
    migrated = results.all_figures()
    counting.rebuild()
    assert results.all_figures() == migrated
