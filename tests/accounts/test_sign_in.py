from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.models import User
from tests.accounts.members import PASSWORD, sign_in, sign_up, signed_in_name
from tests.support.people import Person

LOCKED = "Too many wrong passwords"


@pytest.mark.parametrize(
    "login", ["Åsa", " åSA ", "A\u030asa", "asa@example.org", "ASA@Example.org"]
)
def test_by_name_or_email_in_any_case(asa, ada, login):
    assert sign_in(ada, login).url == "/"
    assert signed_in_name(ada) == "Åsa"


@pytest.mark.parametrize("login", ["Åsa", "Nobody", "asa@example.org", "nobody@example.org"])
def test_a_wrong_password_and_a_wrong_name_get_one_answer(asa, ada, login):
    assert "don’t go together" in sign_in(ada, login, "wrong").text
    assert signed_in_name(ada) == ""


@pytest.mark.parametrize("login", ["", "a\0b", "@", "x" * 9999, "\u202e"])
def test_a_malformed_name_is_an_error_in_the_form(ada, login):
    assert sign_in(ada, login).context["form"].errors


def test_next_leads_only_within_the_site(asa, ada, bo):
    assert sign_in(ada, QUERY_STRING="next=/rules/").url == "/rules/"
    assert sign_in(bo, QUERY_STRING="next=https://example.org/").url == "/"


@pytest.mark.parametrize(
    ("given", "onward"),
    [
        ("http://testserver/rules/?a=1", "http://testserver/rules/?a=1"),
        ("rules", "/"),
        ("http://[", "/"),
        ("//example.org/", "/"),
    ],
)
def test_every_form_reads_next_alike(asa, ada, given, onward):
    fields = {"next": given, "login": "Åsa", "password": PASSWORD, "language": "en"}
    for path in ("/accounts/login/", "/language/", "/accounts/logout/"):
        assert ada.client.post(path, fields).url == onward


def test_preferences_follow_the_account(asa, ada):
    asa.client.post("/settings/", {"fast_bots": "on"})
    ada.client.post("/settings/", {"sound": "on"})
    sign_in(ada)
    assert (ada.player.fast_bots, ada.player.sound) == (True, False)
    ada.client.post("/accounts/logout/")
    assert (ada.player.fast_bots, ada.player.sound) == (False, True)


def test_only_those_who_ask_stay_signed_in(asa, ada, bo):
    sign_in(ada)
    bo.client.post("/accounts/login/", {"login": "Åsa", "password": PASSWORD, "remember": "on"})
    assert ada.client.session.get_expire_at_browser_close()
    assert bo.client.session.get_expiry_age() == timedelta(days=180).total_seconds()


def test_a_link_cannot_sign_anyone_out(asa):
    assert "Sign out?" in asa.client.get("/accounts/logout/").text
    assert signed_in_name(asa) == "Åsa"


def test_an_account_that_staff_turned_off_stays_out(asa, ada):
    User.objects.update(is_active=False)
    assert "This account is closed" in sign_in(ada, follow=True).text
    assert signed_in_name(ada) == ""


def test_five_wrong_passwords_lock_the_account_for_five_minutes(asa, ada):
    for number, login in enumerate(["Åsa", "åsa", "ÅSA", "asa@example.org", "A\u030asa"]):
        elsewhere = {"REMOTE_ADDR": f"127.0.0.{number + 2}", "HTTP_HOST": f"localhost:{number + 1}"}
        assert LOCKED not in sign_in(ada, login, "wrong", **elsewhere).text
    assert LOCKED in sign_in(ada).text
    with time_machine.travel(timezone.now() + timedelta(minutes=5, seconds=1)):
        assert sign_in(ada).status_code == 302


def test_an_address_is_limited_whatever_its_headers_say(asa, ada, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login_failed": "3/5m/ip"}
    for number in range(3):
        claimed = {"X-Forwarded-For": f"127.0.1.{number}", "X-Real-IP": f"127.0.1.{number}"}
        sign_in(ada, f"nobody{number}", "wrong", headers=claimed)
    assert LOCKED in sign_in(ada, headers={"X-Forwarded-For": "127.0.1.9"}).text
    assert sign_in(ada, REMOTE_ADDR="127.0.0.2").status_code == 302


def test_too_many_sign_ups_get_the_sites_own_page(ada, bo, settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}
    sign_up(ada)
    refused = sign_up(bo, "Bo")
    assert (refused.status_code, "Too many tries" in refused.text) == (429, True)


def test_a_classroom_signs_up_and_in_with_mistakes(db):
    for number in range(35):
        pupil, name = Person(), f"pupil{number}"
        sign_up(pupil, name, "short")
        assert sign_up(pupil, name).status_code == 302
        pupil.client.post("/accounts/logout/")
        sign_in(pupil, name, "wrong")
        sign_in(pupil, name, "wrong again")
        assert sign_in(pupil, name).status_code == 302
