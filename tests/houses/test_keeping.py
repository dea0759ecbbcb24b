"""Naming, keeping and sharing a set, and what becomes of it with its player."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from accounts.services import delete_player, merge
from houses.models import MOST_KEPT, KeptRules
from pages.personal_data.downloads import as_json
from pages.personal_data.purge import purge_idle_guests
from tests.accounts.members import PASSWORD
from tests.support.people import Person

pytestmark = [pytest.mark.django_db, pytest.mark.postgres_too]


def keep(person, name="Ours", house="bonus:25", **fields):
    fields = {"rules": "scandinavian", "house": house, "name": name} | fields
    return person.client.post("/house-rules/keep/", fields)


def kept(person):
    return dict(person.player.kept_rules.values_list("house", "name"))


def test_a_guest_keeps_renames_and_deletes_a_set():
    ada = Person()
    keep(ada, "  Mormors\u202e regler ")
    assert kept(ada) == {"bonus:25": "Mormors regler"}
    assert all("Mormors regler" in ada.client.get(path).text for path in ("/", "/house-rules/"))
    keep(ada, "Jul", house="BONUS: 25")
    assert kept(ada) == {"bonus:25": "Jul"}

    fields = {"rules": "scandinavian", "house": "bonus:25"}
    Person().client.post("/house-rules/forget/", fields)
    assert kept(ada)
    page = ada.client.post("/house-rules/forget/", fields, follow=True)
    assert kept(ada) == {}
    assert (page.context["name"], page.context["is_kept"]) == ("Jul", False)


def test_a_link_shows_the_set_to_anyone_and_stores_nothing(client):
    ada = Person()
    link = ada.client.get(keep(ada, "<b>&Co", "yatzy:50+dice").url).context["link"]
    KeptRules.objects.all().delete()
    page = client.get(link)
    assert "<h1>&lt;b&gt;&amp;Co</h1>" in page.text
    assert "Yatzy scores 50 points plus the sum of all the dice." in page.text
    for url in page.context["urls"].values():
        assert "plus the sum" in (text := client.get(url).text) or "50 + all dice" in text, url
    assert Player.objects.count() == 1


def test_a_namesake_is_replaced_only_when_asked():
    ada = Person()
    keep(ada)
    refused = keep(ada, "ours", "bonus:30")
    assert (refused.status_code, kept(ada)) == (400, {"bonus:25": "Ours"})
    assert 'name="replace"' in refused.text
    keep(ada, "ours", "bonus:30", replace=1)
    assert kept(ada) == {"bonus:30": "ours"}


def test_the_number_of_sets_is_bounded():
    ada = Person()
    for bonus in range(MOST_KEPT):
        keep(ada, "", f"bonus:{bonus}")
    refused = keep(ada, "One more", "bonus:99")
    assert (refused.status_code, len(kept(ada))) == (400, MOST_KEPT)
    assert "Delete one" in refused.text
    assert 'value="One more"' in refused.text
    assert keep(ada, "Renamed", "bonus:1").status_code == 302


@pytest.mark.parametrize(
    "fields", [{"name": "x" * 41}, {"house": ""}, {"house": "bonus:50"}, {"rules": "x"}]
)
def test_what_cannot_be_kept_is_refused(fields):
    assert keep(Person(), **fields).status_code == 400
    assert not KeptRules.objects.exists()


def test_sets_follow_a_sign_up_and_are_in_the_download():
    ada = Person()
    keep(ada)
    sign_up = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
    ada.client.post("/accounts/signup/", sign_up)
    [row] = json.loads("".join(as_json(Player.objects.get(user__username="Ada"))))["house_rules"]
    assert (row["name"], row["rules"], row["house"]) == ("Ours", "scandinavian", "bonus:25")


def test_a_merge_keeps_the_accounts_names_and_a_deletion_takes_all():
    member, guest = Person("Ada"), Person()
    keep(member, "Mine")
    keep(guest, "Same")
    keep(guest, "Other", "bonus:30")
    merge(guest=guest.player, member=member.player)
    assert kept(member) == {"bonus:25": "Mine", "bonus:30": "Other"}
    delete_player(member.player)
    assert not KeptRules.objects.exists()


def test_a_guest_with_a_set_is_not_forgotten_early():
    keep(Person())
    Player.objects.update(last_seen_at=timezone.now() - timedelta(days=60))
    assert purge_idle_guests() == 0
