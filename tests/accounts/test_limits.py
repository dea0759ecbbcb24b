"""The rows that a visitor can make without playing."""

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts import limits
from accounts.models import Player
from tests.accounts.members import ask_for_reset, mailed_link, sign_in, signed_in_name
from tests.support.people import Person


@pytest.fixture(autouse=True)
def _time_stands_still(time_machine):
    time_machine.move_to(timezone.now(), tick=False)


def test_an_address_makes_a_limited_number_of_guests(ada, time_machine):
    table = ada.start("online").get_absolute_url()
    for _ in range(limits.NEW_GUESTS.most - 2):
        limits.NEW_GUESTS.spend("127.0.0.1")
    assert Client().post("/settings/").status_code == 302
    fields = {"mode": "solo", "rules": "classic", "name": "Bo", "name_1": "Bo"}
    for path in ("/settings/", "/games/new/", f"{table}join/", "/daily/start/", "/scorepad/"):
        refused = Client().post(path, fields)
        assert (refused.status_code, "Too many new players" in refused.text) == (429, True), path
    assert Player.objects.count() == 2
    assert ada.start()
    assert Person("Åsa").start()
    assert Client().post("/settings/", REMOTE_ADDR="192.0.2.1").status_code == 302
    time_machine.shift(3600)
    assert Client().post("/settings/").status_code == 302


def test_an_account_gets_a_limited_number_of_sessions_a_day(asa, ada, bo, time_machine):
    for _ in range(limits.SIGNING_IN.most - 1):
        limits.SIGNING_IN.spend(asa.user.pk)
    sign_in(ada, password="wrong")
    assert sign_in(ada).status_code == 302
    assert "Try tomorrow" in sign_in(bo).text
    assert (Session.objects.count(), signed_in_name(asa)) == (2, "Åsa")
    time_machine.shift(24 * 3600)
    assert sign_in(bo).status_code == 302


def test_a_reset_link_stores_a_limited_number_of_sessions(asa, ada, time_machine):
    ask_for_reset(ada)
    link, most = mailed_link(), limits.OPENING_RESET_LINK.most
    ada.client.get(link)
    answers = [Client().get(link).status_code for _ in range(most + 1)]
    assert answers == [302] * (most - 1) + [429] * 2
    assert Session.objects.count() == 1 + most
    assert ada.client.get(link).status_code == 302
    time_machine.shift(60)
    ask_for_reset(ada)
    assert Client().get(mailed_link()).status_code == 302
