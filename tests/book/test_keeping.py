"""A book lasts as long as its keeper, and goes where they go."""

import json
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from book.models import Caption, ShareLink, Spelling
from pages.personal_data.purge import purge_idle_guests
from scorepad import services
from scorepad.models import ScorePad
from tests.accounts.members import PASSWORD, delete_account, sign_in, sign_up
from tests.book.support import games, merge, night, rename, share
from tests.scorepad.support import post, start_pad
from tests.support.people import Person
from tests.support.tables import play_out

pytestmark = pytest.mark.postgres_too


def test_a_members_nights_are_kept_for_good_and_a_guests_as_long_as_the_guest(ada, time_machine):
    member = Person("Cy")
    kept, _guests, _unfinished = night(member, Cy=10), night(ada, Ada=10), start_pad(member)
    start = timezone.now()
    for days, count in [(366, 2), (368, 1), (9000, 1)]:
        time_machine.move_to(start + timedelta(days=days))
        services.purge_old_pads()
        purge_idle_guests()
        assert ScorePad.objects.count() == count
    assert ScorePad.objects.get() == kept


def test_a_full_book_refuses_a_new_pad_and_loses_none(ada, monkeypatch):
    monkeypatch.setattr(services, "MOST_PADS", 2)
    pad = night(ada, Ada=10)
    night(ada, Ada=20)
    refused = ada.client.post("/scorepad/", {"rules": "classic", "name_1": "Ada"})
    assert (refused.status_code, "Delete one" in refused.text) == (429, True)
    assert post(ada, pad, "again").status_code == 429
    assert games(ada) == {"Ada": 2}
    post(ada, pad, "delete")
    start_pad(ada)


def test_signing_up_keeps_the_book_and_its_link(ada):
    night(ada, Momor=10)
    rename(ada, "Momor", "Mormor")
    link = share(ada)
    sign_up(ada, "Ada")
    assert ada.player.user
    assert games(ada) == {"Mormor": 1}
    assert "Mormor" in Client().get(link).text


def test_a_guests_book_joins_a_members_and_its_link_opens_neither(ada):
    member = Person("Cy", password=PASSWORD)
    night(member, Mormor=10)
    rename(member, "Mormor", "Ingrid")
    night(ada, Momor=10, Bo=5)
    game = play_out(ada.start("local", name_1="Mormor", name_2="Bo"))
    ada.client.post(f"/book/nights/{game.pk}/caption/", {"title": "Midsummer"})
    merge(ada, "Momor", "Mormor")
    rename(ada, "Bo", "Bosse")
    guests_link, members_link = share(ada), share(member)

    offer = sign_in(ada, "Cy", follow=True).text
    assert "will stop working" in offer
    assert "will see this guest’s nights" in offer
    ada.client.post("/accounts/guest-games/")
    assert games(member) == {"Ingrid": 3, "Bosse": 2}
    assert Client().get(guests_link).status_code == 404
    assert "Midsummer" in Client().get(members_link).text


def test_it_is_in_the_download_and_goes_with_the_account(db):
    member = Person("Cy", password=PASSWORD)
    pad, game = night(member, Momor=20, Bo=10), play_out(member.start("local"))
    for source in (pad, game):
        member.client.post(f"/book/nights/{source.pk}/caption/", {"title": "Jul"})
    rename(member, "Momor", "Mormor")
    link = share(member)
    book = json.loads(member.client.get("/accounts/download/everything.json").getvalue())["book"]
    assert [each["people"] for each in book["nights"]] == [["Mormor", "Bo"], [None, None]]
    assert [each["title"] for each in book["captions"]] == ["Jul", "Jul"]
    assert {"written": "Momor", "person": "Mormor"} in book["spellings"]
    assert book["shared_since"]

    delete_account(member)
    assert [model.objects.count() for model in (Caption, Spelling, ShareLink)] == [0, 0, 0]
    assert Client().get(link).status_code == 404
