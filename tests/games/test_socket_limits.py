"""The real routes and consumer, with limits that a few sockets reach."""

import asyncio

import pytest
from asgiref.testing import ApplicationCommunicator
from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter

from games import socket_limits
from games.urls import socket_patterns
from tests.support.loops import run_in_own_loop

pytestmark = pytest.mark.django_db(transaction=True)


class Sockets:
    def __init__(self):
        self.open = []

    async def connect(self, game, address="192.0.2.1", person=None):
        """Returns "open", or the refusal's status and words."""
        cookie = f"guest={person.client.cookies['guest'].value}" if person else ""
        scope = {
            "type": "websocket",
            "path": f"/ws/games/{game.pk}/",
            "query_string": b"",
            "client": (address, 1),
            "headers": [(b"host", b"localhost"), (b"cookie", cookie.encode())],
            "extensions": {"websocket.http.response": {}},
        }
        socket = ApplicationCommunicator(AuthMiddlewareStack(URLRouter(socket_patterns)), scope)
        await socket.send_input({"type": "websocket.connect"})
        answer = await socket.receive_output(30)
        if answer["type"] == "websocket.accept":
            self.open.append(socket)
            return "open"
        return f"{answer['status']} {(await socket.receive_output(30))['body'].decode()}"

    async def close_one(self):
        socket = self.open.pop()
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait(30)

    def run(self, scenario):
        async def and_close():
            try:
                await scenario
            finally:
                while self.open:
                    await self.close_one()

        run_in_own_loop(and_close())


def test_an_address_holds_a_limited_number_of_sockets(ada, settings, monkeypatch):
    monkeypatch.setattr(socket_limits, "MOST_FOR_ADDRESS", 1)
    settings.RATE_LIMIT_FACTOR = 3
    sockets, games = Sockets(), [ada.start(), ada.start()]

    async def scenario():
        rush = [sockets.connect(games[number % 2], f"2001:db8::{number}") for number in range(5)]
        answers = sorted(await asyncio.gather(*rush))
        assert answers[2:] == ["open"] * 3
        assert all(answer.startswith("429 Too many open connections") for answer in answers[:2])
        await sockets.close_one()
        assert await sockets.connect(games[0], "2001:db8::9") == "open"
        assert await sockets.connect(games[0], "2001:db8:1::1") == "open"

    sockets.run(scenario())


def test_spectators_cannot_crowd_the_players_out(ada, bo, monkeypatch):
    monkeypatch.setattr(socket_limits, "MOST_AT_TABLE", 2)
    monkeypatch.setattr(socket_limits, "MORE_FOR_PLAYERS", 1)
    sockets, game, other = Sockets(), ada.start("online"), bo.start()

    async def scenario():
        answers = [await sockets.connect(game, person=who) for who in (None, None, bo, ada, ada)]
        assert [answer[:4] for answer in answers] == ["open", "open", "429 ", "open", "429 "]
        assert "connected to this table" in answers[2]
        assert await sockets.connect(other) == "open"

    sockets.run(scenario())
    assert bo.client.get(f"/games/{game.pk}/table/").status_code == 200
