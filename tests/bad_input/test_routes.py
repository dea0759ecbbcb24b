"""Every route, sent rubbish and other people's ids by a guest, a member and an editor."""

import json
from random import Random

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.utils import timezone
from django.utils.http import urlencode

from accounts.models import Player, User
from daily.models import Attempt
from games.models import Game, Move, Seat
from reviews.services import REVIEWING
from scorepad.models import ScorePad
from tests.bad_input.routes import path_of, routes
from tests.bad_input.senders import SENDERS
from tests.book import support as book
from tests.clubs import support as clubs
from tests.daily.support import begin
from tests.events import support as events
from tests.scorepad.support import start_pad
from tests.support.people import Person
from tests.support.results import count_all
from tests.support.tables import play_out

pytestmark = pytest.mark.postgres_too

TRIES_A_ROUTE = 6
RUBBISH = [
    *["", " ", "\0", "a\0b", "-1", "0", "1", "2", "1.5", "1e999", "nan", "9" * 20, "9" * 5000],
    *["²", "٣", "\u202e", "İß💥", "\r\nSet-Cookie: a=b", "%", "../..", "[]", "{{ 1 }}", "x" * 3000],
    *["<i>markup", "=1+1", "0000-00-00", "9999-12-31", "0001-01-01", "9999-12", "//127.0.0.1/"],
    *["classic", "maxi", "solo", "local", "chance", "ones:3", "11666", "on", "week", "easy"],
]
FIELDS = """act action bot box cell confirm day dice email extra_roll extra_yatzys first first_day
    is_private keep kind language last last_day level login message mode month move name name_1 next
    o on p pace page password password1 password2 players points q reaction reason roll rolls_left
    rules rules_key salt seat sheet since target then throws tip title username version whose
    _selected_action theme after show date other spelling
    every everyone rounds dropped schedule decider starts_at ends_at zone again round""".split()  # noqa: SIM905
# Enough to get past most forms' first question, so that the rubbish reaches what lies behind.
SOUND_FIELDS = {"rules": "classic", "mode": "local", "players": 2, "version": 0, "cell": "0:ones"}
SOUND_FIELDS |= {"dice": "11666", "rolls_left": 1, "box": "chance", "name_1": "Ada"}


class Victim:
    """A private member with one of everything, and a guest at their table."""

    def __init__(self):
        self.person = person = Person("Victim", email="victim@example.org", password="lily pad")
        running, attempt, online = person.start("bots"), begin(person), person.start("online")
        guest = Person()
        guest.post(online, "join")
        person.post(running, "roll")
        person.post(attempt, "roll", salt="unused")
        person.client.post("/accounts/visibility/", {"is_private": "on"})
        self.games = [running, attempt, online, play_out(person.start())]
        self.pad = start_pad(person)
        self.night = book.night(person, Ada=20, Bo=10)
        self.book_token = book.share(person).split("/")[-2]
        count_all()
        self.open_daily, self.players = attempt, [person.player.pk, guest.player.pk]
        self.private = [running.secret, attempt.secret, online.secret, guest.player.guest_key]
        self.private += [person.user.email, person.user.password, person.client.session.session_key]

    def belongings(self):
        games = [game.pk for game in self.games]
        return [
            list(rows.order_by("pk").values())
            for rows in (
                Game.objects.filter(pk__in=games),
                Seat.objects.filter(game__in=games),
                Move.objects.filter(game__in=games),
                Attempt.objects.filter(game__in=games),
                ScorePad.objects.filter(pk__in=[self.pad.pk, self.night.pk]),
                Player.objects.filter(pk__in=self.players),
                User.objects.filter(pk=self.person.user.pk),
            )
        ]


def everything_stored():
    # A refused form may still have begun a session.
    models = [model for model in apps.get_models() if model.__name__ != "Session"]
    with connection.cursor() as cursor:

        def rows_of(model):
            cursor.execute(f"SELECT * FROM {model._meta.db_table} ORDER BY 1")
            return cursor.fetchall()

        return {model.__name__: rows_of(model) for model in models}


def odd_fields(random):
    fields = SOUND_FIELDS.copy() if random.random() < 0.5 else {}
    for name in random.sample(FIELDS, 12):
        fields[name] = random.sample(RUBBISH, random.choice([1, 1, 1, 3]))
    return fields


def odd_body(random, fields):
    """Content and its type: mostly a form, and otherwise what no form sends."""
    form = "application/x-www-form-urlencoded"
    files = {name: SimpleUploadedFile("odd.txt", b"\xff\0") for name in random.sample(FIELDS, 20)}
    return random.choice(
        [
            *[(urlencode(fields, doseq=True), form)] * 5,
            (encode_multipart(BOUNDARY, fields | files), MULTIPART_CONTENT),
            (encode_multipart(BOUNDARY, fields)[:100], MULTIPART_CONTENT),
            (json.dumps(fields), "application/json"),
            (b"name=\xff\xfe&version=%ed%a0%80&" + random.randbytes(50), form),
            ("a=1&" * 2000, form),
        ]
    )


def send_rubbish(random, client, path):
    fields, headers = odd_fields(random), random.choice([{}, {"HX-Request": "true"}])
    method = random.choice([*["GET", "POST"] * 6, "HEAD", "PUT", "DELETE"])
    if method in ("GET", "HEAD"):
        return client.generic(method, path, headers=headers, query_params=fields)
    return client.generic(method, path, *odd_body(random, fields), headers=headers)


@pytest.mark.parametrize("role", SENDERS)
def test_rubbish_breaks_nothing_changes_nothing_and_shows_nothing_private(db, role):
    random, victim, person = Random(), Victim(), SENDERS[role]()
    own_games = [person.start(), play_out(person.start("bots"))]
    REVIEWING.do_all_now()  # Like a worker. Otherwise the first visitor stores each review.
    row_ids = [Attempt.objects.get().pk, victim.person.user.pk, *victim.players]
    event = events.make(person if person.user else Person("Olga"))
    events.join(event, Mal=person)
    club = clubs.make(person if person.user else Person("Ove"))
    clubs.join(club, Mal=person, Bo=Person())
    plausible = {
        "club_id": [club.key],
        "number": list(club.stays.values_list("pk", flat=True)),
        "event_id": [event.pk],
        "entrant_id": [event.entrants.get().pk],
        "game_id": [game.pk for game in victim.games + own_games],
        "pad_id": [victim.pad.pk, start_pad(person).pk],
        "handle": [victim.night.pk, book.night(person, Ada=9).pk, book.handle("Ada")],
        "token": [victim.book_token, club.token],
        "username": ["Victim"],
        "object_id": [*row_ids, victim.open_daily.pk],
        "pk": row_ids,
        "id": row_ids,
        "key": [*row_ids, "maxi"],
        "day": [timezone.localdate()],
        "month": [f"{timezone.localdate():%Y-%m}"],
        "rules_key": ["classic"],
        "period": ["all"],
        "move": [1, 2],
    }

    def value_for(name):
        is_plausible = name in plausible and random.random() < 0.85
        return random.choice(plausible[name] if is_plausible else RUBBISH)

    before, statuses = victim.belongings(), set()
    for route in routes():
        if "logout" in route:
            continue
        random.seed(f"{role} {route}")  # So that a new route changes nothing for the others.
        is_closed = route.startswith("/admin/") and role != "editor"
        for _ in range(1 if is_closed else TRIES_A_ROUTE):
            path, stored = path_of(route, value_for), everything_stored()
            response = send_rubbish(random, person.client, path)
            text, status = response.getvalue().decode(errors="replace"), response.status_code
            statuses.add(status)
            assert status < 500, path
            assert not any(secret in text for secret in victim.private), path
            assert "<i>markup" not in text or "html" not in response["Content-Type"], path
            if victim.open_daily.pk in path:
                assert status >= 300, path
                assert victim.open_daily.commitment not in text, path
            if status >= 400:
                assert everything_stored() == stored, path
    assert victim.belongings() == before
    assert {200, 302, 400, 403, 404, 405} <= statuses


@pytest.mark.parametrize("rows", ["games/game", "events/event"])
def test_an_address_with_a_nul_is_not_found(db, rows):
    assert SENDERS["editor"]().client.get(f"/admin/{rows}/%00/change/").status_code == 404
