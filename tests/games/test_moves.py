"""Moves over HTTP: what is accepted, and how the rest is refused."""

from functools import partial

import pytest
from django.test import Client

from core import hooks
from tests.support.people import Person
from tests.support.races import at_once
from tests.support.tables import arrange, play_out, stored


def test_a_plain_move_redirects_and_an_htmx_one_gets_the_table(ada):
    game = ada.start()
    assert ada.post(game, "roll").url == f"/games/{game.pk}/"
    fragment = ada.post(game, "roll", htmx=True)
    assert fragment.text.startswith('<div id="table"')
    assert 'data-version="2"' in fragment.text


@pytest.mark.parametrize("htmx", [False, True])
@pytest.mark.parametrize(
    ("who", "action", "fields", "status", "words"),
    [
        ("outsider", "roll", {"version": "x"}, 403, "no seat"),
        ("waiting", "roll", {"version": "x"}, 400, "whole number"),
        ("waiting", "roll", {"version": ""}, 400, "whole number"),
        ("waiting", "roll", {"version": 0, "keep": 5}, 400, "from 0 to 4"),
        ("waiting", "roll", {"version": 0, "keep": [1, 1]}, 400, "each kept die once"),
        ("waiting", "roll", {"version": 0, "keep": "\0"}, 400, "from 0 to 4"),
        ("waiting", "roll", {"version": 0, "salt": "å"}, 400, "letters and digits"),
        ("waiting", "roll", {"version": 0, "salt": "a" * 65}, 400, "at most 64"),
        ("waiting", "score", {"version": 0, "box": "tower"}, 400, "no such box"),
        ("waiting", "score", {"version": 0}, 400, "Choose a box"),
        ("waiting", "roll", {"version": 0}, 409, "moved on"),
        ("mover", "roll", {"version": 10**30}, 409, "moved on"),
        ("waiting", "roll", {"keep": [0, 1, 2, 3, 4]}, 403, "not your turn"),
        ("waiting", "score", {"box": "yatzy"}, 403, "not your turn"),
        ("mover", "roll", {"keep": [0, 1, 2, 3, 4]}, 400, "Every die is kept"),
        ("mover", "score", {"box": "ones"}, 400, "already filled"),
        ("mover", "take-back", {}, 400, "in an online game"),
    ],
)
def test_the_first_refusal_that_applies_answers(ada, bo, who, action, fields, status, words, htmx):
    game = ada.start("online")
    bo.post(game, "join")
    arrange(game, seat=0, dice=(1, 2, 3, 4, 6), sheets={0: {"ones": 1}})
    before = ada.record(game)
    person = {"mover": ada, "waiting": bo, "outsider": Person()}[who]

    response = person.post(game, action, htmx=htmx, **fields)

    assert response.status_code == status
    assert words in response.text
    assert 'id="table"' in response.text
    assert ada.record(game) == before


def test_the_same_throw_sent_eight_times_at_once_is_applied_once(transactional_db, ada):
    game = ada.start()
    tabs = [Client() for _ in range(8)]
    for tab in tabs:
        tab.cookies.update(ada.client.cookies)
    send = [partial(tab.post, f"/games/{game.pk}/roll/", {"version": 0}) for tab in tabs]
    assert sorted(answer.status_code for answer in at_once(*send)) == [302] + [409] * 7
    assert (stored(game).version, game.moves.count()) == (1, 1)


def test_a_zero_takes_a_confirmation(ada):
    game = arrange(ada.start(), dice=(1, 2, 3, 4, 6))
    for unconfirmed in ({}, {"confirm": "0"}):
        question = ada.post(game, "score", box="yatzy", **unconfirmed)
        assert (question.status_code, stored(game).version) == (200, 0)
        assert "Write 0 in Yatzy?" in question.text
    ada.post(game, "score", box="yatzy", confirm=1)
    assert ada.record(game)["seats"][0]["sheet"] == {"yatzy": 0}


def test_a_setting_asks_before_every_box(ada):
    game = arrange(ada.start(), dice=(1, 2, 3, 4, 6))
    ada.client.post("/settings/", {"ask_before_every_box": "on"})
    assert "Write 16 in Chance?" in ada.post(game, "score", box="chance").text
    assert stored(game).version == 0


@pytest.mark.parametrize("mode", ["solo", "bots", "local"])
def test_a_box_can_be_taken_back(ada, mode):
    game = ada.start(mode)
    ada.post(game, "roll")
    before = stored(game).state
    assert 'id="take-back"' in ada.post(game, "score", box="chance", htmx=True).text
    ada.post(game, "take-back")
    assert (stored(game).state, stored(game).due_at) == (before, None)
    assert ada.record(game)["moves"][-1] == {"seat": 0, "type": "take_back"}


def test_nothing_moves_in_a_finished_game(ada):
    game = play_out(ada.start())
    for action in ("roll", "take-back", "give-up"):
        response = ada.post(game, action)
        assert (response.status_code, "game is over" in response.text) == (400, True)


@pytest.mark.parametrize("mode", ["solo", "bots", "local"])
def test_giving_up_ends_the_game_and_shows_the_secret(ada, mode):
    game = ada.start(mode)
    ada.post(game, "give-up")
    record = ada.record(game)
    assert (record["status"], record["secret"]) == ("abandoned", game.secret)
    assert {seat["place"] for seat in record["seats"]} == {None}
    assert game.pk not in ada.client.get("/").text


def test_the_end_is_announced_once(ada, monkeypatch):
    endings = []

    def note(game):
        endings.append((game.status, [seat.place for seat in game.seats.all()]))

    monkeypatch.setattr(hooks, "game_settled", [*hooks.game_settled, note])
    play_out(ada.start())
    assert endings == [("finished", [1])]


def test_playing_again_sets_the_same_table(ada):
    game = play_out(ada.start("local", "maxi", players=3, name_1="Åsa", name_3="Jörg"))
    again = ada.client.get("/api/v1" + ada.post(game, "again").url).json()
    assert (again["rules"], again["status"], again["moves"]) == ("maxi", "playing", [])
    assert [seat["name"] for seat in again["seats"]] == ["Åsa", "Player 2", "Jörg"]
    assert again["commitment"] != game.commitment


def test_moves_need_a_post_with_a_csrf_token(ada):
    game = ada.start()
    assert ada.client.get(f"/games/{game.pk}/roll/").status_code == 405
    ada.client.handler.enforce_csrf_checks = True
    assert ada.post(game, "roll").status_code == 403
    token = ada.client.cookies["csrftoken"].value
    assert ada.post(game, "roll", csrfmiddlewaretoken=token).status_code == 302


def test_a_move_in_an_unknown_game_is_a_404(ada):
    assert ada.client.post(f"/games/{'a' * 16}/roll/", {"version": 0}).status_code == 404


def test_a_move_takes_few_queries(ada, django_assert_max_num_queries):
    game = ada.start()
    # The player, the game, its seats, the move and the game again, in a savepoint.
    with django_assert_max_num_queries(7):
        ada.client.post(f"/games/{game.pk}/roll/", {"version": 0}, headers={"HX-Request": "true"})


def test_a_wrong_method_is_refused_in_words(ada):
    opened = ada.client.get(f"/games/{ada.start().pk}/roll/")
    assert (opened.status_code, opened["Allow"]) == (405, "POST")
    assert "use the page’s own buttons" in opened.text
    assert "error" in ada.client.post(f"/api/v1/games/{ada.start().pk}/").json()
