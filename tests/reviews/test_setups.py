"""Reviews of games from an opening, and on changed rules."""

import re

import pytest

from reviews.models import ReviewedSeat, StoredReview
from reviews.services import REVIEWING, ensure_review
from tests.reviews.games import api_url, finished, page_url
from tests.support.tables import all_but
from yatzy.house import with_house
from yatzy.rules import CLASSIC, MAXI
from yatzy.solver import expected_total

OPENING = all_but(CLASSIC, "sixes", "full_house", "chance") | {"fives": 20, "yatzy": 50}
SOLVED = with_house(CLASSIC, "order:forced,bonus_at:42")
"""They play like Forced Classic, whose table is shipped."""
TOO_LARGE = with_house(MAXI, "bonus:77")


def test_a_game_from_an_opening_is_reviewed_from_there(ada):
    game = finished(ada, opening=OPENING)
    [seat] = ada.client.get(api_url(game)).json()["seats"]
    first = type(game.state).start(game.setup).position
    assert seat["start"] == pytest.approx(expected_total(first))
    assert seat["start"] + seat["luck"] - seat["lost"] == pytest.approx(game.seating[0].total)
    assert len(seat["turns"]) == 3

    page = ada.client.get(page_url(game)).text
    assert re.findall(r'<th scope="row">(\d+)</th>', page) == ["10", "11", "12", "13"]
    assert "Turn 11 of 13" in page
    assert "Turn 11 of 13" in ada.client.get(page_url(game, "try/1/")).text
    assert ada.client.get(page_url(game, "try/1/?box=chance")).status_code == 200
    assert ada.client.get(page_url(game, "try/1/?box=ones")).status_code == 400


@pytest.mark.parametrize("table", [{"opening": OPENING}, {"rules": SOLVED}])
def test_perfect_play_has_the_same_setup_and_the_profile_takes_nothing(ada, table):
    game = finished(ada, levels=("hard",), **table)
    review, perfect_scores = ensure_review(game)
    assert perfect_scores == [game.seating[0].total]
    assert review.seats[0].accuracy == pytest.approx(100)
    assert ensure_review(game).review == review
    assert list(ReviewedSeat.objects.values_list("luck", "accuracy")) == [(None, None)]


def test_the_replay_and_a_new_try_follow_changed_rules(ada):
    game = finished(ada, rules=SOLVED)
    for rest in ("", "frame/?move=2", "try/1/?show=1"):
        page = ada.client.get(page_url(game, rest))
        assert page.status_code == 200
        links = page.text.partition("scene-links")[2].partition("</p>")[0]
        assert (">Calculator<" in links) == ("house=bonus_at:42,order:forced" in links)
    assert ada.client.get(page_url(game, "try/1/?box=ones")).status_code == 200
    assert ada.client.get(page_url(game, "try/1/?box=chance")).status_code == 400


def test_rules_too_large_to_solve_are_said_to_have_no_review(ada):
    game = finished(ada, rules=TOO_LARGE)
    for url in (api_url(game), *(page_url(game, rest) for rest in ("", "frame/", "try/1/"))):
        answer = ada.client.get(url)
        assert answer.status_code == 404
        assert "too large for Hops to work out" in answer.text
    assert page_url(game) not in ada.client.get(game.get_absolute_url()).text
    REVIEWING.do_all_now()
    assert not REVIEWING.waiting().exists()
    assert not StoredReview.objects.exists()
