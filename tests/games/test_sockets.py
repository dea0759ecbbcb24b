"""Sockets, against a served site with its real worker and channel layer."""

import json

import pytest
from websockets.exceptions import InvalidStatus

from games.models import Game
from tests.support.remote import Program, receive_until, version_of


def test_a_bots_turn_arrives_throw_by_throw_without_the_secret(start_site):
    ada = Program(start_site(YATZY_BOT_STEP_SECONDS="0.7"))
    game = ada.start("bots")
    ada.move(game, "roll")
    with ada.socket(game) as socket:
        assert version_of(socket.recv(timeout=30)) == 1
        socket.send(json.dumps({"type": "roll", "version": 1}))
        ada.move(game, "score", box="chance")
        tables = receive_until(socket, lambda table: "Hops scored" in table)
    record = ada.record(game)
    assert [version_of(table) for table in tables] == list(range(2, record["version"] + 1))
    assert [move["seat"] for move in record["moves"][:3]] == [0, 0, 1]
    assert not any(Game.objects.get().secret in table or "csrf" in table for table in tables)


def test_each_socket_gets_its_own_view_and_presence(site):
    ada, bo, watcher = Program(site), Program(site), Program(site)
    game = ada.start("online", name="Ada")
    with bo.socket(game) as bos, watcher.socket(game, "?live") as watchers:
        assert 'id="join"' in bos.recv(timeout=30)
        bo.post(f"{game}join/", name="Bo")
        table = bos.recv(timeout=30)
        assert '"tab-name">You<' in table
        assert '"tab-name">Ada<' in table
        receive_until(watchers, lambda message: "You are watching" in message)

        def wait_for_present(seats):
            receive_until(watchers, lambda message: f'"present": {seats}' in message)

        with ada.socket(game):
            wait_for_present([0, 1])
            with ada.socket(game) as second_tab:
                second_tab.recv(timeout=30)
            wait_for_present([0, 1])
        wait_for_present([1])
    assert ada.record(game)["status"] == "playing"


def test_sockets_are_refused_in_words(start_site):
    ada = Program(start_site(YATZY_RATE_LIMIT_FACTOR="0.005"))
    game = ada.start("solo")

    def refusal(path, **options):
        with pytest.raises(InvalidStatus) as caught, ada.socket(path, **options):
            pass
        return caught.value.response.status_code, caught.value.response.body.decode()

    assert refusal(game, origin="http://127.0.0.1:1") == (
        403,
        "Only this site’s own pages may connect.",
    )
    assert refusal("/games/nonsense/")[0] == 403
    unknown = f"/games/{'a' * 16}/"
    assert refusal(unknown)[0] == 404
    # Six are allowed in a minute, and a new minute may begin on the way.
    assert any(status == 429 and "Wait" in words for status, words in map(refusal, [unknown] * 13))
