"""Jörg has signed up with an address that is really Olga's."""

import pytest
from allauth.account.forms import default_token_generator as released_tokens
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django.core import mail
from django.core.management import call_command

from accounts.mail import tell_of_new_name
from accounts.models import User
from accounts.selectors import owner_of
from tests.accounts.members import (
    NEW_PASSWORD,
    PASSWORD,
    ask_for_reset,
    change_email,
    mailed_link,
    sign_in,
    sign_up,
    signed_in_name,
)
from tests.support.people import Person

pytestmark = pytest.mark.postgres_too

OLGAS = "olga@example.org"


@pytest.fixture
def jorg(db):
    jorg = Person()
    sign_up(jorg, email=OLGAS)
    jorg.user, jorg.link = User.objects.named("Jörg").get(), mailed_link()
    mail.outbox.clear()
    return jorg


@pytest.fixture
def olga(db):
    return Person()


def signs_in_to(login, password):
    person = Person()
    sign_in(person, login, password)
    return signed_in_name(person)


def opens_reset_form(user):
    """Whether a link works that was made as allauth makes them."""
    key = f"{user_pk_to_url_str(user)}-{released_tokens.make_token(user)}"
    page = Person().client.get(f"/accounts/password/reset/key/{key}/", follow=True)
    return "no longer works" not in page.text


def test_it_gets_no_reset_and_no_other_mail(jorg, olga):
    assert ask_for_reset(olga, OLGAS).url == ask_for_reset(olga, "nobody@example.org").url
    tell_of_new_name(jorg.user)
    assert mail.outbox == []


def test_a_replacement_gets_no_reset_while_the_confirmed_address_does(ada, olga):
    sign_up(ada, email="jorg@example.org")
    ada.client.post(mailed_link())
    change_email(ada, OLGAS)
    mail.outbox.clear()
    for email in (OLGAS, "jorg@example.org"):
        ask_for_reset(olga, email)
    assert [message.to for message in mail.outbox] == [["jorg@example.org"]]
    assert "Save and sign in" in olga.client.get(mailed_link(), follow=True).text


def test_an_earlier_reset_link_works_only_if_it_went_to_a_confirmed_address(jorg, asa):
    assert not opens_reset_form(jorg.user)
    assert opens_reset_form(asa.user)
    EmailAddress.objects.create(user=asa.user, email=OLGAS)
    assert not opens_reset_form(asa.user)


@pytest.mark.parametrize("at_sign_up", [True, False])
def test_its_owner_takes_it_and_resets_her_own_password(jorg, olga, at_sign_up):
    sign_up(olga, "Olga", NEW_PASSWORD, email=OLGAS if at_sign_up else "")
    if not at_sign_up:
        change_email(olga, OLGAS)
    olga.client.post(mailed_link())
    ask_for_reset(Person(), OLGAS)
    assert [message.body.split(",")[0] for message in mail.outbox] == ["Hello Olga"] * 2
    assert (signs_in_to(OLGAS, NEW_PASSWORD), signs_in_to(OLGAS, PASSWORD)) == ("Olga", "")
    assert "Another account has that email" in jorg.client.post(jorg.link).text
    assert owner_of(OLGAS).username == "Olga"


def test_until_then_each_password_opens_its_own_account(jorg, olga):
    assert (signs_in_to(OLGAS, PASSWORD), signs_in_to(OLGAS, NEW_PASSWORD)) == ("Jörg", "")
    sign_up(olga, "Olga", NEW_PASSWORD, email=OLGAS)
    for _ in range(3):
        assert (signs_in_to(OLGAS, PASSWORD), signs_in_to(OLGAS, NEW_PASSWORD)) == ("Jörg", "Olga")
    for _ in range(5):
        assert signs_in_to(OLGAS, "wrong") == ""
    assert "Too many wrong passwords" in sign_in(Person(), OLGAS).text
    assert signs_in_to("Olga", NEW_PASSWORD) == "Olga"


def test_the_strangers_link_confirms_nothing_and_signs_nobody_out(jorg, olga):
    sign_up(olga, "Olga", NEW_PASSWORD)
    assert "Not your account?" in olga.client.get(jorg.link).text
    for fields in ({}, {"password": NEW_PASSWORD}):
        assert olga.client.post(jorg.link, fields).context["form"].errors
    assert (owner_of(OLGAS), signed_in_name(olga)) == (None, "Olga")


def test_on_another_device_the_link_takes_the_password(jorg, ada):
    assert "is confirmed" in ada.client.post(jorg.link, {"password": PASSWORD}, follow=True).text
    assert owner_of(OLGAS) == jorg.user
    assert "It has been used" in ada.client.post(jorg.link, {"password": PASSWORD}).text


def test_a_mailbox_is_not_flooded_from_many_accounts(db):
    for number in range(7):
        sign_up(Person(), f"pest{number}", email=OLGAS)
    assert len(mail.outbox) == 5


def test_it_shows_as_unconfirmed_until_it_is_confirmed(jorg):
    staff = Person("Keeper", is_staff=True, is_superuser=True)
    members = "/admin/accounts/user/"

    def pages():
        own = [jorg.client.get(path) for path in ("/accounts/", "/accounts/email/", "/settings/")]
        admin = [staff.client.get(path) for path in (members, f"{members}{jorg.user.pk}/change/")]
        return ["not confirmed" in page.text.lower() for page in own + admin]

    assert pages() == [True] * 5
    jorg.client.post(jorg.link)
    assert pages() == [False] * 5


def test_the_address_given_to_createsuperuser_is_unconfirmed_too(olga):
    call_command("createsuperuser", username="Keeper", email="Olga@example.org", interactive=False)
    ask_for_reset(olga, OLGAS)
    assert mail.outbox == []
    keeper = Person()
    keeper.client.force_login(User.objects.get())
    assert f"{OLGAS} (not confirmed)" in keeper.client.get("/accounts/").text
    change_email(keeper, OLGAS, "action_send")
    keeper.client.post(mailed_link())
    assert owner_of(OLGAS).username == "Keeper"
