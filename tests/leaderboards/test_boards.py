import re
from datetime import UTC, datetime

import pytest
import time_machine

from accounts import services as accounts
from accounts.models import Challengers, Player
from leaderboards import tasks
from leaderboards.models import Headcount, Standing
from leaderboards.selectors import read_boards
from tests.releases.comparing import board_in
from tests.support.people import Person
from tests.support.results import match, score, top
from yatzy.rules import MAXI

pytestmark = pytest.mark.postgres_too


def at(day, hour=12):
    return time_machine.travel(datetime(2026, 3, day, hour, tzinfo=UTC))


def test_one_row_a_player_and_equal_scores_share_a_rank(members):
    ada, bo, cy = members
    for person, total in [(ada, 100), (ada, 240), (bo, 240), (cy, 200), (ada, 239)]:
        score(person, total)
    score(cy, 400, rules=MAXI)
    assert top() == [(1, "Ada", 240), (1, "Bo", 240), (3, "Cy", 200)]
    assert top(rules=MAXI) == [(1, "Cy", 400)]


def test_repeating_your_best_does_not_move_you_down(members):
    ada, bo, _ = members
    score(bo, 240), score(ada, 240), score(bo, 240)
    assert top() == [(1, "Bo", 240), (1, "Ada", 240)]


def test_days_and_weeks_turn_at_the_sites_midnight(members, settings):
    settings.TIME_ZONE = "Europe/Stockholm"
    ada, bo, cy = members
    with at(1, 22):  # Sunday 23:00 there
        score(ada, 300)
    with at(1, 23):  # Monday
        score(bo, 250)
    with at(3):
        score(cy, 200)
        tasks.drop_past_boards.apply(throw=True)
        assert top("today") == [(1, "Cy", 200)]
        assert top("week") == [(1, "Bo", 250), (2, "Cy", 200)]
        assert len(top("all")) == 3
    assert Standing.objects.count() == Headcount.objects.count() == 6


def test_your_own_rank_is_shown_far_down(members):
    for number in range(5):
        score(Person(f"rival{number}"), 300 - number // 2)
    score(members[0], 90)
    board = read_boards(["classic:all"], size=3, viewer=members[0].player)["classic:all"]
    assert ([row.rank for row in board.top], board.own.rank) == ([1, 1, 3], 6)
    assert board_in(members[0].client.get("/leaderboards/").text)[3:] == ["6 Ada You 90"]


def test_a_guest_sees_where_they_would_stand_and_takes_nobodys_place(members, ada):
    score(members[0], 250), score(members[1], 150), score(ada, 200)
    page = ada.client.get("/leaderboards/").text
    assert "You would be No. 2!" in page
    assert "/accounts/signup/" in page
    assert top() == [(1, "Ada", 250), (2, "Bo", 150)]
    assert "would be" not in members[1].client.get("/leaderboards/").text


def test_the_page_says_once_what_to_do_and_then_shows_only_boards_with_rows(members, client):
    page = client.get("/leaderboards/").text
    assert (page.count("First place is free."), page.count("board-card")) == (1, 0)
    game = score(members[0], 444, rules=MAXI)
    page = client.get("/leaderboards/").text
    assert page.count(f'href="/games/{game.id}/"') == page.count("card board-card") == 1
    assert "First place is free." not in page


def test_a_private_member_is_ranked_but_their_game_is_not_linked(members, client):
    game = score(members[0], 250)
    accounts.set_preferences(members[0].player, is_private=True)
    for path in ("/", "/leaderboards/", "/leaderboards/classic/today/"):
        page = client.get(path).text
        assert "<bdi>Ada</bdi>" in page
        assert game.id not in page
    assert game.id in members[0].client.get("/leaderboards/").text


def test_the_home_card_waits_until_there_is_a_board(members, client):
    assert "board-card" not in client.get("/").text
    score(members[0], 444, rules=MAXI)
    assert "Maxi · Today" in client.get("/").text


@pytest.mark.parametrize("path", ["chess/all/", "classic/year/", "classic/%00/", "chess/mean/"])
def test_an_unknown_board_is_not_found(db, client, path):
    assert client.get(f"/leaderboards/{path}").status_code == 404


def test_a_member_can_challenge_from_the_ratings_those_who_take_challenges(members, client):
    ada, bo, cy = members
    match(ada, bo), match(ada, cy)
    Player.objects.filter(pk=cy.player.pk).update(challengers=Challengers.FOLLOWED)
    assert re.findall(r"opponent=(\w+)", ada.client.get("/leaderboards/ratings/").text) == ["Bo"]
    assert "opponent=" not in client.get("/leaderboards/ratings/").text
