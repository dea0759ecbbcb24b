from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.utils import timezone

from accounts.models import Invitation, User
from tests.accounts.members import PASSWORD, signed_in_name
from tests.support.people import Person
from tests.support.races import at_once

ADMIN = "/admin/accounts/invitation/"


@pytest.fixture(autouse=True)
def _sign_ups_closed(settings):
    settings.ACCOUNT_SIGNUP_ENABLED = False


@pytest.fixture
def boss(db):
    return Person("boss", is_staff=True, is_superuser=True)


def invite(boss, most_uses=1, days=14):
    boss.client.post(f"{ADMIN}add/", {"note": " Class  7B ", "most_uses": most_uses, "days": days})
    return Invitation.objects.latest("pk")


def accept(person, invitation, name):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return person.client.post(invitation.get_absolute_url(), fields)


def test_a_link_lets_in_as_many_as_it_was_made_for(boss):
    invitation = invite(boss, most_uses=2)
    assert invitation.note == "Class 7B"
    assert invitation.token in boss.client.get(f"{ADMIN}{invitation.pk}/change/").text
    assert "That name is taken" in accept(Person(), invitation, "Boss").text

    guest = Person()
    game = guest.start()
    accept(guest, invitation, "Ada")
    accept(Person(), invitation, "Bo")
    assert signed_in_name(guest) == "Ada"
    assert game.seats.get().player.name == "Ada"

    assert "as many people as it was meant for" in accept(Person(), invitation, "Cy").text
    assert not User.objects.named("Cy").exists()
    assert "2 of 2 signed up" in boss.client.get(ADMIN).text


def test_an_expired_withdrawn_or_mistyped_link_says_so(boss):
    old, withdrawn = invite(boss), invite(boss)
    Invitation.objects.filter(pk=old.pk).update(expires_at=timezone.now() - timedelta(seconds=1))
    boss.client.post(f"{ADMIN}{withdrawn.pk}/change/")

    assert "has expired" in accept(Person(), old, "Ada").text
    assert "was withdrawn" in accept(Person(), withdrawn, "Ada").text
    assert "no such invitation" in accept(Person(), Invitation(), "Ada").text
    assert not User.objects.named("Ada").exists()
    assert withdrawn.token not in boss.client.get(f"{ADMIN}{withdrawn.pk}/change/").text


def test_a_spent_link_leads_on_to_open_sign_ups(settings, ada):
    settings.ACCOUNT_SIGNUP_ENABLED = True
    assert ada.client.get(Invitation().get_absolute_url()).url == "/accounts/signup/"


def test_whoever_took_the_last_use_and_missed_the_answer_gets_in(boss):
    invitation, ada = invite(boss), Person()
    cookies = {name: cookie.value for name, cookie in ada.client.cookies.items()}
    accept(ada, invitation, "Ada")
    ada.client.cookies.clear()
    ada.client.cookies.load(cookies)

    assert accept(ada, invitation, "Ada").status_code == 302
    assert signed_in_name(ada) == "Ada"


def test_two_at_once_on_the_last_use_make_one_member(transactional_db, boss):
    invitation, ada, bo = invite(boss), Person(), Person()
    at_once(lambda: accept(ada, invitation, "Ada"), lambda: accept(bo, invitation, "Bo"))
    assert User.objects.filter(is_staff=False).count() == Invitation.objects.get().uses == 1


@pytest.mark.parametrize("wrong", [{"most_uses": 0}, {"most_uses": 1001}, {"days": 366}])
def test_an_invitation_has_limits(boss, wrong):
    fields = {"note": "Class 7B", "most_uses": 1, "days": 1} | wrong
    assert "errorlist" in boss.client.post(f"{ADMIN}add/", fields).text
    assert not Invitation.objects.exists()


def test_staff_who_may_only_look_neither_invite_nor_withdraw(boss):
    invitation, clerk = invite(boss), Person("clerk", is_staff=True)
    page = f"{ADMIN}{invitation.pk}/change/"
    assert clerk.client.get(page).status_code == 403
    clerk.user.user_permissions.add(Permission.objects.get(codename="view_invitation"))
    assert clerk.client.post(page).status_code == 403
    assert clerk.client.get(f"{ADMIN}add/").status_code == 403
    assert Invitation.objects.holding().count() == 1
