"""Every route, sent rubbish and other people's ids by a guest, a member and an editor."""

import re
from random import Random
from urllib.parse import quote

import pytest
from django.apps import apps
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from daily.models import Attempt
from games.models import Game, Move, Seat
from tests.daily.support import begin, editor_named
from tests.scorepad.support import start_pad
from tests.support.people import Person
from tests.support.tables import play_out

TRIES_A_ROUTE = 6
RUBBISH = [
    *["", " ", "\0", "a\0b", "-1", "0", "1", "2", "1.5", "1e999", "nan", "9" * 20, "9" * 5000],
    *["²", "٣", "\u202e", "İß💥", "\r\nSet-Cookie: a=b", "%", "../..", "[]", "{{ 1 }}", "x" * 3000],
    *["<i>markup", "=1+1", "0000-00-00", "9999-12-31", "0001-01-01", "9999-12", "//127.0.0.1/"],
    *["classic", "maxi", "solo", "local", "chance", "ones:3", "11666", "on", "week", "easy"],
]
FIELDS = """action bot box cell confirm dice email extra_roll extra_yatzys first is_private keep
    kind last level login mode month move name name_1 next o p pace page password password1
    password2 players points q reaction reason roll rolls_left rules rules_key salt seat sheet
    target then throws tip title username version whose _selected_action""".split()  # noqa: SIM905
PLACEHOLDER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")


def routes(patterns=None, prefix=""):
    for pattern in patterns or get_resolver().url_patterns:
        route = prefix + str(pattern.pattern).lstrip("^").rstrip("$")
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


class Victim:
    """A member with one of everything."""

    def __init__(self):
        self.person = person = Person("Victim", email="victim@example.org")
        running, attempt = person.start("bots"), begin(person)
        person.post(running, "roll")
        person.post(attempt, "roll", salt="unused")
        self.games = [running, attempt, play_out(person.start())]
        self.pad = start_pad(person)
        self.private = [running.secret, attempt.secret, person.user.email]

    def belongings(self):
        games = [game.pk for game in self.games]
        return [
            list(rows.order_by("pk").values())
            for rows in (
                Game.objects.filter(pk__in=games),
                Seat.objects.filter(game__in=games),
                Move.objects.filter(game__in=games),
                Attempt.objects.filter(game__in=games),
                type(self.pad).objects.filter(pk=self.pad.pk),
                type(self.person.user).objects.filter(pk=self.person.user.pk),
            )
        ]


def row_counts():
    # A refused form may still have begun a session, or made the sender's own guest row.
    models = [model for model in apps.get_models() if model.__name__ not in ("Session", "Player")]
    return [model._base_manager.count() for model in models if model._meta.managed]


@pytest.mark.parametrize("role", ["guest", "member", "editor"])
def test_rubbish_breaks_nothing_changes_nothing_and_shows_nothing_private(db, role):
    random, victim = Random(role), Victim()
    sender = {
        "guest": Person,
        "member": lambda: Person("Mal"),
        "editor": lambda: editor_named("Ed"),
    }
    person = sender[role]()
    own_games = [person.start(), play_out(person.start("bots"))]
    plausible = {
        "game_id": [game.pk for game in victim.games + own_games],
        "pad_id": [victim.pad.pk, start_pad(person).pk],
        "username": ["Victim"],
        "object_id": [Attempt.objects.get().pk, victim.person.user.pk, victim.games[1].pk],
        "day": [timezone.localdate()],
    }

    def fill(placeholder):
        ids = plausible.get(placeholder[1] or placeholder[2])
        return quote(str(random.choice(ids if ids and random.random() < 0.85 else RUBBISH)))

    before, statuses = victim.belongings(), set()
    for route in routes():
        if "logout" in route or (route.startswith("admin/") and role != "editor" and "<" in route):
            continue
        for _ in range(TRIES_A_ROUTE):
            path = "/" + PLACEHOLDER.sub(fill, route)
            fields = {name: random.choice(RUBBISH) for name in random.sample(FIELDS, 12)}
            if random.random() < 0.5:
                fields |= {"version": 0, "rules": "classic"}
            send = random.choice([person.client.get, person.client.post])
            headers = random.choice([{}, {"HX-Request": "true"}])
            counts = row_counts() if send == person.client.post else None
            response = send(path, fields, headers=headers)
            text = response.getvalue().decode(errors="replace")
            statuses.add(response.status_code)
            assert response.status_code < 500, (path, fields)
            assert not any(secret in text for secret in victim.private), path
            assert "<i>markup" not in text or "html" not in response["Content-Type"], path
            if counts and response.status_code >= 400:
                assert row_counts() == counts, (path, fields)
    assert victim.belongings() == before
    assert {200, 302, 400, 403, 404, 405} <= statuses
