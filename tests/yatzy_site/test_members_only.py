"""A closed site shows a stranger nothing, on any route."""

from itertools import product

import httpx
import pytest
from django.db import OperationalError
from django.test import Client
from django.urls import is_valid_path
from websockets.exceptions import InvalidStatus

from accounts import sessions
from tests.accounts.members import PASSWORD
from tests.bad_input.routes import path_of, placeholders, routes
from tests.rewards.support import add_clip
from tests.support.people import HTMX, Person
from tests.support.remote import Program, version_of

OPEN_TO_STRANGERS = {
    "/accounts/confirm-email/(?P<key>[-:\\w]+)/",
    "/accounts/inactive/",
    "/accounts/login/",
    "/accounts/logout/",
    "/accounts/password/reset/",
    "/accounts/password/reset/done/",
    "/accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/",
    "/accounts/signup/",
    "/accounts/signup/<slug:token>/",
    "/admin/login/",
    "/favicon.ico",
    "/language/",
    "/logo/<slug:digest>/<slug:size>.png",
    "/manifest.webmanifest",
    "/offline/<slug:language>/",
    "/privacy/",
    "/robots.txt",
    "/service-worker.<slug:language>.js",
}
VALUES = ("a" * 16, 1, "2026-01-05", "2026-01", "games", "week")


def path_for(route):
    """One that reaches a view, or a 404 would pass for a closed door."""
    names = placeholders(route)
    tries = (dict(zip(names, values, strict=True)) for values in product(VALUES, repeat=len(names)))
    path = next(filter(is_valid_path, (path_of(route, values.get) for values in tries)), None)
    assert path, f"None of VALUES fits {route}"
    return path


def is_turned_away(response):
    return response.status_code == 403 or "/login/?next=" in response.get("Location", "")


def test_only_the_ways_in_are_open_and_they_name_nobody(db, settings):
    member, former_guest = Person("Marmaduke"), Person()
    former_guest.post(member.start("online"), "join")
    settings.MEMBERS_ONLY = True

    for client in (Client(), former_guest.client):
        opened = set()
        for route in routes():
            path = path_for(route)
            answers = [client.get(path), client.post(path), client.get(path, headers=HTMX)]
            if not all(map(is_turned_away, answers)):
                opened.add(route)
            assert not any(b"Marmaduke" in answer.content for answer in answers), route
        assert opened == OPEN_TO_STRANGERS


def test_a_stranger_is_led_to_sign_in_and_back(db, settings):
    game = Person("Åsa", password=PASSWORD).start()
    stranger, settings.MEMBERS_ONLY = Person(), True

    door = stranger.page(game).url
    page = stranger.client.get(door).text
    assert "This site is for its members" in page
    assert 'href="/daily/"' not in page
    assert "for its members" in stranger.record(game)["error"]
    assert stranger.client.get("/robots.txt").text == "User-agent: *\nDisallow: /\n"

    signed_in = stranger.client.post(door, {"login": "Åsa", "password": PASSWORD})
    assert signed_in.url == game.get_absolute_url()
    assert stranger.page(game).status_code == 200


def test_an_outage_at_the_door_is_a_503(db, settings, monkeypatch):
    member, settings.MEMBERS_ONLY = Person("Åsa"), True

    def fail(*arguments):
        raise OperationalError("away")

    monkeypatch.setattr(sessions.SessionStore, "load", fail)
    assert member.client.get("/").status_code == 503


def test_sockets_clips_and_sign_ups_are_closed_too(start_site):
    session = Person("Åsa").client.session.session_key
    clip = add_clip().file.url
    site = start_site(YATZY_MEMBERS_ONLY="true")
    asa, stranger = Program(site), Program(site)
    asa.http.cookies["sessionid"] = session
    asa.http.get("/")
    game = asa.start("solo")

    with asa.socket(game) as socket:
        assert version_of(socket.recv(timeout=30)) == 0
    with pytest.raises(InvalidStatus, match="403"):
        stranger.socket(game)
    with asa.socket("/inbox/") as socket:
        assert socket.recv(timeout=30) == "inbox"
    with pytest.raises(InvalidStatus, match="403"):
        stranger.socket("/inbox/", "?lists")
    assert asa.http.get(clip).status_code == httpx.codes.OK
    assert stranger.http.get(clip).status_code == httpx.codes.NOT_FOUND
    assert "Sign-ups are closed" in stranger.http.get("/accounts/signup/").text
    assert stranger.http.get("/healthz").text == "ok"
