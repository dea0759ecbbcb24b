"""Going through the account forms."""

import re
from html.parser import HTMLParser

from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.core import mail

PASSWORD = "lily pad 1234"
NEW_PASSWORD = "tadpole soup 99"


def confirm_email(user):
    """As if they had followed the link to the address that they were made with."""
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)


def sign_up(person, name="Jörg", password=PASSWORD, **fields):
    data = {"username": name, "password1": password, "password2": password, **fields}
    return person.client.post("/accounts/signup/", data)


def sign_in(person, login="Åsa", password=PASSWORD, **request):
    return person.client.post("/accounts/login/", {"login": login, "password": password}, **request)


def sign_in_and_merge(person, login="Åsa"):
    offer = sign_in(person, login).url
    assert offer.startswith("/accounts/guest-games/")
    assert person.client.post(offer).status_code == 302


def delete_account(person, password=PASSWORD):
    return person.client.post("/accounts/delete/", {"password": password})


def signed_in_name(person):
    return get_user(person.client).username


def mailed_link():
    return re.search(r"https?://\S+", mail.outbox[-1].body).group()


def ask_for_reset(person, email="asa@example.org", **request):
    return person.client.post("/accounts/password/reset/", {"email": email}, **request)


def change_email(person, email, action="action_add", **request):
    return person.client.post("/accounts/email/", {"email": email, action: ""}, **request)


class _Inputs(HTMLParser):
    def __init__(self):
        super().__init__()
        self.sent, self.select, self.textarea = {}, None, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        kind = given.get("type")
        is_unchecked = kind in ("checkbox", "radio") and "checked" not in given
        is_left_out = kind in ("submit", "file") or is_unchecked
        self.textarea = given.get("name") if tag == "textarea" else None
        if tag == "select":
            self.select = given.get("name")
        elif tag == "option" and "selected" in given:
            self.sent.setdefault(self.select, []).append(given["value"])
        elif tag == "input" and "name" in given and not is_left_out:
            value = given.get("value", "on" if kind == "checkbox" else "")
            self.sent.setdefault(given["name"], []).append(value)

    def handle_data(self, data):
        if self.textarea:
            self.sent[self.textarea], self.textarea = [data.removeprefix("\n")], None


def untouched_form(page):
    """What a browser would send if the page's form were saved as it stands."""
    inputs = _Inputs()
    inputs.feed(page.text.partition('class="languages"')[0])
    return inputs.sent
