from datetime import timedelta

import pytest
import time_machine
from celery import current_app
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Player
from games.models import Game
from pages import tasks
from tests.accounts.members import sign_in
from tests.support.tables import play_out, stored

pytestmark = pytest.mark.postgres_too


def later(days):
    return time_machine.travel(timezone.now() + timedelta(days=days))


def survives(player, days):
    with later(days):
        tasks.purge.apply(throw=True)
    return Player.objects.filter(pk=player.pk).exists()


def given_up(guest):
    guest.post(guest.start(), "give-up")


@pytest.mark.parametrize(
    "visit",
    [lambda guest: guest.client.post("/settings/", {}), lambda guest: guest.start(), given_up],
    ids=["settings", "a game never begun", "a game given up"],
)
def test_a_guest_with_nothing_to_keep_goes_after_a_month(ada, visit):
    visit(ada)
    guest = ada.player
    assert survives(guest, 29)
    assert not survives(guest, 31)
    assert not Game.objects.exists()
    assert ada.start()


@pytest.mark.parametrize(
    "visit",
    [
        lambda guest: play_out(guest.start()),
        lambda guest: guest.post(guest.start(), "roll"),
        lambda guest: guest.start("online"),
    ],
    ids=["a finished game", "a game under way", "an online table"],
)
def test_a_guest_with_games_is_kept_as_long_as_the_cookie(ada, visit):
    visit(ada)
    guest = ada.player
    assert survives(guest, 366)
    assert not survives(guest, 368)


def test_a_visit_starts_the_time_anew(ada):
    ada.start()
    guest = ada.player
    with later(20):
        ada.client.get("/")
    assert survives(guest, 49)


def test_so_does_signing_in_in_that_browser(asa, ada):
    play_out(ada.start())
    guest = ada.player
    with later(300):
        sign_in(ada)
    assert survives(guest, 600)


def test_members_and_their_games_stay_but_old_sessions_go(asa, ada):
    game = asa.start("online")
    ada.post(game, "join", name="Guest name")
    play_out(game)
    member, guest = asa.player, ada.player
    assert survives(member, 1000)
    assert not survives(guest, 1000)
    assert [seat.display_name for seat in stored(game).seating] == ["Åsa", "Player 2"]
    assert not Session.objects.exists()


def test_the_purge_is_on_the_schedule():
    current_app.finalize()
    assert tasks.purge.name in [entry["task"] for entry in current_app.conf.beat_schedule.values()]
