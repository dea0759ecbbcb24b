"""Forms that a program sends twice, without the field by which the site knows a repeat."""

from copy import deepcopy
from functools import partial

import pytest
from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.core import mail

from accounts.adapter import AccountAdapter
from accounts.models import Player, User
from tests.accounts.members import (
    NEW_PASSWORD,
    PASSWORD,
    ask_for_reset,
    change_email,
    delete_account,
    mailed_link,
    sign_up,
    signed_in_name,
)
from tests.support.people import Person
from tests.support.races import at_once

pytestmark = [pytest.mark.postgres_too, pytest.mark.django_db(transaction=True)]

NEW = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}


def twin_of(person):
    """The same browser, which has not had the answer to the first request."""
    twin = Person()
    twin.client.cookies = deepcopy(person.client.cookies)
    return twin


def twice_at_once(person, send):
    twins = person, twin_of(person)
    return twins, at_once(*(partial(send, twin) for twin in twins))


def post(path, **fields):
    return lambda person: person.client.post(path, fields)


def test_a_sign_up_whose_answer_was_lost_signs_in(ada):
    game, twin, other_password = ada.start(), twin_of(ada), twin_of(ada)
    sign_up(ada, email="jorg@example.org")
    assert sign_up(twin, email="jorg@example.org", next="/rules/").url == "/rules/"
    assert (signed_in_name(twin), len(mail.outbox)) == ("Jörg", 1)
    assert twin.post(game, "roll").status_code == 302
    ada.client.post("/accounts/logout/")
    for person, password in ((other_password, NEW_PASSWORD), (ada, PASSWORD), (Person(), PASSWORD)):
        assert "That name is taken" in sign_up(person, password=password).text


def test_signing_up(ada):
    ada.start()
    twins, _ = twice_at_once(ada, sign_up)
    assert [signed_in_name(twin) for twin in twins] == ["Jörg", "Jörg"]
    assert User.objects.count() == Player.objects.count() == 1


@pytest.mark.parametrize("has_played", [False, True])
def test_deleting_the_account(asa, has_played):
    if has_played:
        asa.start()
    _, answers = twice_at_once(asa, delete_account)
    assert [answer.status_code for answer in answers] == [302, 302]
    assert User.objects.count() == Player.objects.count() == 0


@pytest.mark.parametrize("is_after_check", [False, True])
def test_a_deletion_that_finds_the_account_gone_says_that_it_is(asa, monkeypatch, is_after_check):
    check = AccountAdapter.reauthenticate

    def overtaken(*arguments):
        is_right = is_after_check and check(*arguments)
        User.objects.all().delete()
        return is_right or check(*arguments)

    asa.start()
    monkeypatch.setattr(AccountAdapter, "reauthenticate", overtaken)
    assert "Your account is deleted" in asa.client.get(delete_account(asa).url).text


def test_adding_and_confirming_an_email(ada):
    sign_up(ada, email="old@example.org")
    ada.client.post(mailed_link())
    _, answers = twice_at_once(ada, partial(change_email, email="new@example.org"))
    assert [answer.status_code for answer in answers] == [302, 302]
    _, answers = twice_at_once(ada, post(mailed_link()))
    assert sorted(answer.status_code for answer in answers) == [200, 302]
    assert list(EmailAddress.objects.values_list("email", "verified")) == [
        ("new@example.org", True)
    ]


def test_of_two_who_confirm_one_address_at_once_one_gets_it(ada, bo):
    confirmations = []
    for person, name in ((ada, "Ada"), (bo, "Bo")):
        sign_up(person, name, email="home@example.org")
        confirmations.append(partial(person.client.post, mailed_link()))
    at_once(*confirmations)
    assert EmailAddress.objects.filter(verified=True).count() == 1


def test_choosing_a_new_password_signs_in_whoever_is_told_so(asa, ada):
    ask_for_reset(ada)
    twins, answers = twice_at_once(ada, post(ada.client.get(mailed_link()).url, **NEW))
    told = ["Åsa" if answer.status_code == 302 else "" for answer in answers]
    assert [signed_in_name(twin) for twin in twins] == told != ["", ""]


def test_staff_adding_and_renaming_a_member():
    staff = Person("Keeper", is_staff=True, is_superuser=True)
    twice_at_once(staff, post("/admin/accounts/user/add/", username="Jörg", **NEW))
    player = Player.objects.get(user__username="Jörg")
    twice_at_once(
        staff, post(f"/admin/accounts/player/{player.pk}/rename/", name="Lily", reason="Rude")
    )
    assert User.objects.filter(username="Lily").count() == 1
    assert LogEntry.objects.count() == 2
