"""Someone at the site, with cookies of their own, through Django's test client."""

from django.contrib.auth import get_user
from django.test import Client

from accounts.models import User
from accounts.visitors import GUEST_COOKIE, Visitor
from games.models import Game

HTMX = {"HX-Request": "true"}


class Person:
    """A guest, or with a name a signed-in member."""

    def __init__(self, username=None, **user_fields):
        self.client = Client()
        self.user = username and User.objects.create_user(username, **user_fields)
        if self.user:
            self.client.force_login(self.user)
        self.client.get("/settings/")

    @property
    def player(self):
        cookies = {GUEST_COOKIE: self.client.cookies[GUEST_COOKIE].value}
        return Visitor(get_user(self.client), cookies).ensure_player()

    def start(self, mode="solo", rules="classic", **fields):
        data = {"mode": mode, "rules": rules, "players": 2, "level": "easy", **fields}
        response = self.client.post("/games/new/", data)
        assert response.status_code == 302, response.text
        return Game.objects.filter(pk=response.url.split("/")[-2]).first()

    def post(self, game, action, htmx=False, **fields):
        """Sends the game's current version, unless given another."""
        fields.setdefault("version", Game.objects.get(pk=game.pk).version)
        headers = HTMX if htmx else {}
        return self.client.post(f"/games/{game.pk}/{action}/", fields, headers=headers)

    def page(self, game):
        return self.client.get(f"/games/{game.pk}/")

    def record(self, game):
        return self.client.get(f"/api/v1/games/{game.pk}/").json()
