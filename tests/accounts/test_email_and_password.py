from datetime import timedelta

import pytest
import time_machine
from django.core import mail
from django.utils import timezone

from accounts.models import User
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

NEW = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}


def test_changing_the_password_signs_other_devices_out(asa, ada):
    sign_in(ada)
    url = "/accounts/password/change/"
    assert "isn’t your password" in ada.client.post(url, {"oldpassword": "no", **NEW}).text
    assert ada.client.post(url, {"oldpassword": PASSWORD, **NEW}).url == "/accounts/"
    assert (signed_in_name(ada), signed_in_name(asa)) == ("Åsa", "")
    assert User.objects.get().check_password(NEW_PASSWORD)


def test_a_reset_link_works_once_and_ends_a_lockout(asa, ada, bo):
    for _ in range(5):
        sign_in(ada, password="wrong")
    ask_for_reset(ada, " ASA@example.org ")
    assert mail.outbox[0].to == ["asa@example.org"]
    ada.client.post(ada.client.get(mailed_link()).url, NEW)
    assert signed_in_name(ada) == "Åsa"
    assert "no longer works" in bo.client.get(mailed_link()).text
    assert sign_in(bo, password=NEW_PASSWORD).status_code == 302


def test_a_reset_link_lasts_a_day(asa, ada):
    ask_for_reset(ada)
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        assert "no longer works" in ada.client.get(mailed_link()).text


def test_a_made_up_link_gets_an_explanation(ada):
    for path in (
        "password/reset/key/zzzzzzzzzzzzz-x%00",
        "password/reset/key/1-set-password",
        "confirm-email/x:y",
    ):
        assert "no longer works" in ada.client.get(f"/accounts/{path}/").text


def test_an_unknown_email_gets_the_same_answer_and_no_mail(asa, ada):
    assert ask_for_reset(ada, "nobody@example.org").url == ask_for_reset(ada).url
    assert [message.to for message in mail.outbox] == [["asa@example.org"]]


def test_nobody_is_flooded_with_reset_mail(asa, ada):
    assert [ask_for_reset(ada).status_code for _ in range(4)] == [302, 302, 302, 429]


def test_links_lead_to_the_public_address(asa, ada, bo, settings):
    settings.PUBLIC_URL = "https://yatzy.example"
    ask_for_reset(ada, HTTP_HOST="localhost:1")
    assert mailed_link().startswith("https://yatzy.example/accounts/password/reset/key/")
    sign_up(bo, email="jorg@example.org")
    assert mailed_link().startswith("https://yatzy.example/accounts/confirm-email/")


def test_a_new_email_takes_over_once_confirmed(ada):
    sign_up(ada, email="old@example.org")
    ada.client.post(mailed_link())
    change_email(ada, "New@example.org")
    assert User.objects.get().email == "old@example.org"
    ada.client.post(mailed_link())
    assert User.objects.get().email == "new@example.org"
    assert sign_in(Person(), "old@example.org").status_code == 200
    assert sign_in(Person(), "new@example.org").status_code == 302
    change_email(ada, "new@example.org", "action_remove")
    assert User.objects.get().email == ""


@pytest.mark.parametrize("has_email", [False, True])
def test_a_browser_left_signed_in_must_give_the_password(ada, has_email):
    sign_up(ada, email="old@example.org" if has_email else "")
    if has_email:
        ada.client.post(mailed_link())
        mail.outbox.clear()
    with time_machine.travel(timezone.now() + timedelta(minutes=6)):
        asked = change_email(ada, "new@example.org").url
        assert asked.startswith("/accounts/reauthenticate/")
        assert mail.outbox == []
        ada.client.post(asked, {"password": PASSWORD})
    assert mail.outbox[0].to == ["new@example.org"]


@pytest.fixture
def mail_is_down(monkeypatch):
    """Call what it gives to bring the server back."""

    def refuse(*_):
        raise ConnectionRefusedError

    monkeypatch.setattr("django.core.mail.backends.locmem.EmailBackend.send_messages", refuse)
    return monkeypatch.undo


def test_a_reset_that_was_not_sent_says_only_so_and_is_not_counted(asa, ada, mail_is_down):
    for _ in range(4):
        page = ask_for_reset(ada, follow=True).text
        assert "could not be sent" in page
        assert "on its way" not in page
        assert 'value="asa@example.org"' in page
    mail_is_down()
    assert "on its way" in ask_for_reset(ada, follow=True).text
    assert len(mail.outbox) == 1


def test_sending_it_again_says_what_happened(ada, mail_is_down, settings):
    def send_again():
        page = change_email(ada, "jorg@example.org", "action_send", follow=True)
        [said] = page.context["messages"]
        return str(said), len(mail.outbox)

    ada.client.get(sign_up(ada, email="jorg@example.org").url)
    assert send_again() == ("The email could not be sent. Please try again later.", 0)
    mail_is_down()
    sent = "We sent a link to jorg@example.org. Follow it to confirm the address."
    assert send_again() == (sent, 1)
    too_soon = "No new link was sent, as jorg@example.org has just had one. Try in a few minutes."
    assert send_again() == (too_soon, 1)
    with time_machine.travel(timezone.now() + timedelta(minutes=3, seconds=1)):
        settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
        printed = "To confirm jorg@example.org, ask whoever runs the site for your link."
        assert send_again() == (printed, 1)
    ada.client.post(mailed_link(), follow=True)
    assert send_again() == ("jorg@example.org is confirmed.", 1)
    change_email(ada, "jorg@example.org", "action_remove", follow=True)
    assert send_again() == ("No link was sent: your account doesn’t have that email.", 1)


@pytest.mark.parametrize("ending", ["/.", ".", "/).", "/,"])
def test_a_reset_link_works_at_the_end_of_a_sentence(asa, ada, ending):
    ask_for_reset(ada)
    form = ada.client.get(mailed_link().removesuffix("/") + ending, follow=True)
    ada.client.post(form.context["action_url"], NEW)
    assert signed_in_name(ada) == "Åsa"


@pytest.mark.parametrize("ending", ["/.", ".", "/)."])
def test_a_confirmation_link_works_at_the_end_of_a_sentence(ada, ending):
    sign_up(ada, email="jorg@example.org")
    page = ada.client.get(mailed_link().removesuffix("/") + ending, follow=True)
    assert "Use jorg@example.org for the account Jörg?" in page.text


def test_a_mail_server_that_is_down_loses_no_sign_up(ada, mail_is_down):
    home = ada.client.get(sign_up(ada, email="jorg@example.org").url).text
    assert signed_in_name(ada) == "Jörg"
    assert "could not be sent" in home
    assert "We sent a link" not in home


def test_without_a_mail_server_the_page_says_where_the_link_is(asa, ada, settings, capsys):
    assert "doesn’t send email" not in ada.client.get("/accounts/password/reset/").text
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    assert "doesn’t send email" in ask_for_reset(ada, follow=True).text
    assert "/accounts/password/reset/key/" in capsys.readouterr().out
