"""An outside program: plain HTTP and WebSockets against a served site."""

import re

import httpx
from websockets.sync.client import connect


class Program:
    def __init__(self, site):
        self.site = site
        self.http = httpx.Client(base_url=site.url, trust_env=False, timeout=30)
        self.http.get("/")

    def post(self, path, **fields):
        token = self.http.cookies["csrftoken"]
        return self.http.post(path, data={"csrfmiddlewaretoken": token, **fields})

    def start(self, mode, **fields):
        """Returns the game's path."""
        fields = {"mode": mode, "rules": "classic", "players": 2, "level": "easy", **fields}
        return self.post("/games/new/", **fields).headers["Location"]

    def record(self, game):
        return self.http.get(f"/api/v1{game}").json()

    def move(self, game, action, **fields):
        response = self.post(f"{game}{action}/", version=self.record(game)["version"], **fields)
        assert response.status_code == 302, response.text

    def socket(self, game, query="", origin=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        return connect(
            f"ws://127.0.0.1:{self.site.port}/ws{game}{query}",
            origin=origin or self.site.url,
            additional_headers={"Cookie": cookies},
            proxy=None,
        )


def version_of(table):
    return int(re.search(r'data-version="(\d+)"', table)[1])


def receive_until(socket, condition):
    """Every message up to the first that meets the condition."""
    messages = [socket.recv(timeout=30)]
    while not condition(messages[-1]):
        messages.append(socket.recv(timeout=30))
    return messages
