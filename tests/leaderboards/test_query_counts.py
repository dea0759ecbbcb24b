"""Each page makes as many queries for 1,000 games as for 10."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player, User
from games.models import Game, Seat
from leaderboards.services import counting
from tests.support.people import Person
from tests.support.results import really_play

pytestmark = pytest.mark.postgres_too

# For a member, and so with the session, the user, the player and the inbox's count.
QUERIES = {
    "/leaderboards/": 9,
    "/leaderboards/classic/week/": 7,
    "/leaderboards/ratings/": 7,
    "/players/Ada/": 24,
    "/players/Ada/?rules=classic&mode=quick&page=99": 24,
}


def play_again(game, player, *, times, rivals):
    """Store copies of a real match, against so many new members."""
    first = User.objects.count()
    users = User.objects.bulk_create(User(username=f"rival{first + n}") for n in range(rivals))
    others = Player.objects.bulk_create(Player(user=user) for user in users)
    fields = Game.objects.values().get(pk=game.pk)
    del fields["id"]
    games = Game.objects.bulk_create(Game(**fields) for _ in range(times))
    Seat.objects.bulk_create(
        Seat(game=copy, index=index, player=sitter, name=sitter.name, is_open=False)
        for number, copy in enumerate(games)
        for index, sitter in enumerate([player, others[number % rivals]])
    )
    counting.rebuild()


def query_counts(client):
    counts = {}
    for path in QUERIES:
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        counts[path] = len(queries)
    return counts


def test_query_counts_are_the_same_for_10_games_and_for_1000(db):
    ada = Person("Ada")
    game = really_play(ada, Person("Bo"), mode="quick")
    for times, rivals, games in [(9, 1, 10), (990, 30, 1000)]:
        play_again(game, ada.player, times=times, rivals=rivals)
        assert ada.player.results.count() == games
        assert query_counts(ada.client) == QUERIES, f"with {games} games"
