"""A name full of markup, or one that starts like a formula, stays text wherever it is shown."""

import csv
import io
from html import unescape
from itertools import product

from django.utils import timezone

from daily.models import Attempt, Challenge
from leaderboards.models import Result
from tests.bad_input.routes import path_of, placeholders, routes
from tests.daily import support as daily
from tests.scorepad.support import post, start_pad
from tests.support.people import Person
from tests.support.remote import Program
from tests.support.results import count_all
from tests.support.tables import play_out

# Breaks out of an element, and out of an attribute in either kind of quotes.
NAME = """=1'"><zz x>&lt;%s"""


def assert_stays_text(page, where):
    assert "<zz" not in page, where
    assert "1'\">" not in page, where


def named_guest_with_one_of_everything(opponent):
    guest = Person()
    lobby = guest.start("online", name=NAME, players=3)
    running, finished = guest.start("online"), guest.start("online")
    for game in (running, finished):
        opponent.post(game, "join")
    play_out(finished)
    guest.post(finished, "again")
    local = guest.start("local", name_1=NAME, name_2="Bo")
    guest.post(local, "teach", on=1, confirm=1)
    guest.post(local, "roll")
    pad = start_pad(guest, names=[NAME, "Bo"])
    post(guest, pad, "write", cell="0:ones", points=1)
    attempt = daily.finish(guest)
    count_all()
    return guest, [lobby, running, finished, local, attempt], pad


def test_on_every_page_and_in_the_admin(db):
    boss = Person("Boss", is_staff=True, is_superuser=True)
    guest, games, pad = named_guest_with_one_of_everything(boss)
    values = {
        "game_id": [game.pk for game in games],
        "object_id": [
            guest.player.pk,
            games[2].pk,
            Result.objects.filter(player=guest.player)[0].pk,
        ],
        "pad_id": [pad.pk],
        "key": [guest.player.pk],
        "pk": [Attempt.objects.get().pk],
        "username": ["Boss"],
        "day": [timezone.localdate()],
        "rules_key": ["classic"],
        "period": ["all"],
        "move": [1],
    }
    shown_on = set()
    for route in routes():
        names = placeholders(route)
        viewers = [boss] if route.startswith("/admin/") else [boss, guest]
        for viewer, *chosen in product(viewers, *(values.get(name, []) for name in names)):
            path = path_of(route, dict(zip(names, chosen, strict=True)).get)
            response = viewer.client.get(path, follow=True)
            if "html" in response["Content-Type"]:
                assert_stays_text(response.text, path)
                if NAME in unescape(response.text):
                    shown_on.add(route)
    assert shown_on >= {
        "/",
        "/games/<game:game_id>/",
        "/games/<game:game_id>/review/",
        "/players/<str:username>/",
        "/scorepad/<game:pad_id>/",
        "/admin/accounts/player/",
        "/admin/accounts/player/<key>/rename/",
        "/admin/daily/attempt/",
        "/admin/games/game/",
        "/admin/leaderboards/result/",
    }


def test_in_pushes(site):
    host, joiner = Program(site), Program(site)
    game = host.start("online")
    with host.socket(game) as table:
        table.recv(timeout=30)
        joiner.post(f"{game}join/", name=NAME)
        pushed = table.recv(timeout=30)
    assert_stays_text(pushed, "the push")
    assert NAME in unescape(pushed)


def test_in_the_admins_log_and_its_messages(db):
    boss, guest = Person("Boss", is_staff=True, is_superuser=True), Person()
    guest.start("online", name=NAME)
    rename = f"/admin/accounts/player/{guest.player.pk}/rename/"
    history = boss.client.post(rename, {"name": NAME + "2", "reason": NAME}, follow=True)
    for page in (history.text, boss.client.get("/admin/").text):
        assert_stays_text(page, "the log")
        assert NAME in unescape(page)


def test_in_what_is_shared(db):
    opponent = Person("Bo")
    guest, games, _pad = named_guest_with_one_of_everything(opponent)
    Challenge.objects.update(title=NAME, message=NAME)
    day = daily.day_page(guest)
    assert_stays_text(day.text, "the Daily")
    assert "zz" not in day.context["result"].share_text

    review = opponent.client.get(f"/games/{games[2].pk}/review/")
    assert NAME in review.context["preview"]["title"]
    assert NAME in unescape(review.text.partition("</head>")[0])
    assert_stays_text(review.text, "the link's preview")


def test_in_spreadsheets(db):
    boss = Person("Boss", is_staff=True, is_superuser=True)
    named_guest_with_one_of_everything(boss)
    day = timezone.localdate()
    for path in ("/accounts/download/games.csv", f"/admin/daily/challenge/{day}/results.csv"):
        text = boss.client.get(path).getvalue().decode()
        cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
        assert {cell for cell in cells if "zz" in cell} == {"'" + NAME}
