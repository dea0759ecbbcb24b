from html import unescape

from games.models import Game
from notices import selectors


def send(person, *opponents, **fields):
    data = {"mode": "online", "rules": "classic", "opponent": opponents, **fields}
    return person.client.post("/games/new/", data)


def challenge(person, *opponents, **fields):
    response = send(person, *opponents, **fields)
    assert response.status_code == 302, response.text
    return Game.objects.get(pk=response.url.split("/")[-2])


def act(person, action, name):
    return person.client.post(f"/friends/{action}/", {"name": name})


def reads(person, game):
    return unescape(person.page(game).text)


def inbox(person, kind="challenge"):
    return [item.text for its_kind, item in selectors.items(person.player) if its_kind == kind]
