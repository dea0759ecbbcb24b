"""What counts as the same form again, and who may have its answer."""

import re
from copy import deepcopy

import pytest
from django.test import Client

from accounts.models import User
from games.models import Game
from tests.accounts.members import PASSWORD
from tests.support.people import HTMX, Person
from tests.support.races import at_once
from tests.support.tables import stored
from yatzy_site import repeats

pytestmark = pytest.mark.postgres_too
START = {"mode": "solo", "rules": "classic", "once": "a"}
SIGN_UP = {"username": "Åsa", "password1": PASSWORD, "password2": PASSWORD, "once": "a"}


def copy_of(client):
    """The same browser, before it has taken in the next answer's cookies."""
    copy = Client(enforce_csrf_checks=True)
    copy.cookies = deepcopy(client.cookies)
    return copy


def hidden_fields(page):
    return dict(re.findall(r'<input type="hidden" name="(csrf\w+|once)" value="(\w+)"', page.text))


def test_each_view_of_a_page_has_a_mark_of_its_own(ada):
    first, second = (hidden_fields(ada.client.get("/"))["once"] for _ in range(2))
    assert first != second


def test_only_the_very_same_request_is_a_repeat(ada):
    def start(**changes):
        return ada.client.post("/games/new/", START | changes).url

    assert start() == start()
    assert len({start(), start(once="b"), start(once="b", rules="maxi")}) == 3
    # Programs leave the field out, and mean each request.
    assert start(once="") != start(once="")


def test_there_and_back_and_there_again_is_three_wishes(db):
    asa = Person("Åsa")
    for language in ("sv", "fi", "sv"):
        asa.client.post("/language/", {"language": language, "once": "a"})
        assert User.objects.get().language == language


def test_another_browser_never_gets_the_answer(ada, bo):
    """Or a page elsewhere could sign its visitors in to an account of its own."""
    ada.client.post("/accounts/signup/", SIGN_UP)
    assert "is taken" in bo.client.post("/accounts/signup/", SIGN_UP).text
    assert "sessionid" not in Client().post("/accounts/signup/", SIGN_UP).cookies
    assert "_auth_user_id" not in bo.client.session


def test_a_repeat_is_answered_with_either_side_of_the_cookies_that_signing_in_changes(ada):
    fields = SIGN_UP | hidden_fields(ada.client.get("/accounts/signup/"))
    quick, slow = copy_of(ada.client), copy_of(ada.client)
    first = quick.post("/accounts/signup/", fields)
    for browser in (quick, slow):
        assert browser.post("/accounts/signup/", fields).url == first.url
        assert "Åsa" in browser.get("/accounts/").text


def test_six_at_once_are_done_once(transactional_db, ada):
    fields = START | hidden_fields(ada.client.get("/"))
    browsers = [copy_of(ada.client) for _ in range(6)]
    answers = at_once(*(lambda b=browser: b.post("/games/new/", fields) for browser in browsers))
    assert {answer.url for answer in answers} == {Game.objects.get().get_absolute_url()}


def test_a_double_tap_on_a_wrong_password_counts_once(ada):
    Person("Åsa", password=PASSWORD)
    for _ in range(6):
        ada.client.post("/accounts/login/", {"login": "Åsa", "password": "no", "once": "a"})
    right = {"login": "Åsa", "password": PASSWORD, "once": "a"}
    assert ada.client.post("/accounts/login/", right).status_code == 302


def test_a_refusal_is_met_afresh_a_little_later_but_a_move_is_remembered(ada, monkeypatch):
    monkeypatch.setattr(repeats, "DOUBLE_TAP_SECONDS", 0)
    game = ada.start()

    def send(action, **fields):
        path = f"/games/{game.pk}/{action}/"
        return ada.client.post(path, fields | {"once": "a"}, headers=HTMX).status_code

    assert send("score", box="chance", version=1) == 409
    assert [send("roll", version=0), send("roll", version=0)] == [200, 200]
    assert send("score", box="chance", version=1) == 200
    assert stored(game).version == 2
