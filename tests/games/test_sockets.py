"""Sockets, against a served site with its real worker and channel layer."""

import asyncio
import json

import pytest
from asgiref.testing import ApplicationCommunicator
from channels.auth import AuthMiddlewareStack
from channels.layers import get_channel_layer
from channels.routing import URLRouter
from django.db import OperationalError
from websockets.exceptions import InvalidStatus

from games import live
from games.models import Game
from games.urls import socket_patterns
from tests.support.loops import run_in_own_loop
from tests.support.remote import Program, receive_until, version_of


@pytest.mark.postgres_too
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


@pytest.mark.postgres_too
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


@pytest.mark.django_db(transaction=True)
def test_a_socket_that_fails_stops_showing_its_player_as_connected(ada, monkeypatch):
    game = ada.start("online", name="Ada")
    cookie = f"guest={ada.client.cookies['guest'].value}".encode()
    scope = {
        "type": "websocket",
        "path": f"/ws/games/{game.pk}/",
        "query_string": b"",
        "headers": [(b"host", b"localhost"), (b"cookie", cookie)],
    }

    def database_is_away(*arguments):
        raise OperationalError

    async def connect_and_fail():
        socket = ApplicationCommunicator(AuthMiddlewareStack(URLRouter(socket_patterns)), scope)
        await socket.send_input({"type": "websocket.connect"})
        assert (await socket.receive_output(30))["type"] == "websocket.accept"
        assert live.status(game.pk)["present"] == [0]
        monkeypatch.setattr("games.access.game_by_id", database_is_away)
        change = {"type": "table.changed", "version": 99}
        while not socket.future.done():  # Redis may not have the subscription yet.
            await get_channel_layer().group_send(game.group(game.pk), change)
            await asyncio.sleep(0.1)
        assert isinstance(socket.future.exception(), OperationalError)

    run_in_own_loop(asyncio.wait_for(connect_and_fail(), 60))
    assert live.status(game.pk)["present"] == []
