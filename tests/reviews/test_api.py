from itertools import product

import pytest
from django.utils import timezone

from games.models import Game, Status
from games.services import play
from tests.daily.support import new_round
from tests.reviews.games import api_url, finished, page_url
from tests.support.tables import all_but, arrange, play_out
from yatzy.rules import CLASSIC, RULES


def every_url(game):
    return [api_url(game), *(page_url(game, rest) for rest in ("", "frame/", "try/1/?show"))]


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_the_figures_add_up_for_every_seat(ada, bo, rules):
    game = finished(ada, levels=("easy", "hard"), rules=rules)
    person, hops = seats = bo.client.get(api_url(game)).json()["seats"]
    assert [seat["total"] for seat in seats] == [seat.total for seat in game.seating]
    for seat in seats:
        parts = seat["start"] + seat["luck"] - seat["lost"] + seat["extra"]
        assert parts == pytest.approx(seat["total"], abs=1e-9)
        assert seat["turns"][-1]["expected"] == seat["total"]
    assert person["lost"] > 0
    assert (hops["lost"], hops["accuracy"], hops["perfect"]) == (0, 100, hops["total"])
    assert ada.client.get(api_url(game)).json()["seats"] == seats


def test_an_unfinished_game_has_no_review(ada):
    game = play_out(ada.start(), until=lambda state: state.mover.sheet.turns_played == 12)
    for url in every_url(game):
        response = ada.client.get(url)
        assert (response.status_code, "not finished yet" in response.text) == (404, True)
    assert "/review/" not in ada.page(game).text

    ada.post(game, "give-up")
    assert "given up" in ada.client.get(api_url(game)).json()["error"]
    assert "/review/" not in ada.page(game).text


def test_a_game_that_ended_otherwise_is_not_called_given_up(ada):
    with play.locked(ada.start().pk) as game:
        game.round = new_round(timezone.now())
        play.end(game, Status.ABANDONED)
    assert "not played to the end" in ada.client.get(api_url(game)).json()["error"]


def test_a_record_that_does_not_replay_is_refused_in_words(ada):
    game = play_out(arrange(ada.start(), sheets={0: all_but(CLASSIC, "chance")}))
    assert "can’t be replayed" in ada.client.get(api_url(game)).json()["error"]


def test_an_open_daily_is_hidden_like_its_game_and_keeps_its_secret(ada, bo):
    def play_the_daily(person):
        game_id = person.client.post("/daily/start/").url.split("/")[-2]
        return play_out(Game.objects.get(pk=game_id))

    game = play_the_daily(ada)
    for url in every_url(game):
        refused = bo.client.get(url)
        assert (refused.status_code, "data-face" in refused.text) == (403, False)

    play_the_daily(bo)
    for person, url in product((ada, bo), every_url(game)):
        response = person.client.get(url)
        assert (response.status_code, game.secret in response.text) == (200, False)
        assert "no-store" in response["Cache-Control"]


def test_it_only_reads(ada):
    assert {ada.client.post(url).status_code for url in every_url(finished(ada))} == {405}
