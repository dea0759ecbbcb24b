"""Going through the account forms."""

import re

from django.contrib.auth import get_user
from django.core import mail

PASSWORD = "lily pad 1234"
NEW_PASSWORD = "tadpole soup 99"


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
