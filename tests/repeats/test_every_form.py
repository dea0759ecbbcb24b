"""Every route that takes a POST is sent twice, and the second gets the answer to the first."""

import re
from copy import deepcopy
from itertools import count

import pytest
from django.core import mail
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from tests.bad_input.routes import path_of, routes
from tests.bad_input.test_routes import everything_stored
from tests.repeats.forms import STORIES
from tests.support.people import HTMX, Person

ANY = dict.fromkeys(["game_id", "pad_id", "event_id", "club_id", "handle", "token"], "a" * 16)
ANY |= {"day": "2027-03-01", "month": "2027-03", "season": "2026-12"}
# Django's admin and allauth let any method through to pages that have no form, or that are closed.
TAKE_NO_FORM = re.compile(
    r"""/admin/( | autocomplete/ | jsi18n/ | r/.* | \(.* | password_change/done/
        | .*/history/ | .*<path:object_id>/ | games/.* | leaderboards/result/.*
        | leaderboards/\w+/<int:number>/ | rulings/ruling/ | daily/(attempt|pulse|challenge)/
        | daily/challenge/(<month:month>/|dashboard/|.*\.csv|<int:pk>/change/) | daily/ruling/
        | rewards/feature/(add/|.*delete/)? | accounts/player/(add/|.*delete/)?
        | (clubs/club|events/event)/(add/|.*delete/)? | accounts/invitation/(.*qr\.svg)? )""",
    re.VERBOSE,
)
marks = map(str, count())


def send(client, form, fields, headers):
    for value in fields.values():
        if hasattr(value, "seek"):
            value.seek(0)
    response = client.post(form.path, fields, headers=headers)
    cookies = {name: cookie.value for name, cookie in response.cookies.items()}
    leads_to = response.get("Location") or response.get("HX-Redirect")
    return response.status_code, leads_to, response.content, cookies


def send_twice(form, headers):
    client, fields = form.person.client, form.fields | {"once": next(marks)}
    answer_was_lost = Client()
    answer_was_lost.cookies = deepcopy(client.cookies)
    before = everything_stored(), client.session.session_key

    first = send(client, form, fields, headers)
    assert first[0] < 400, form.path
    if form.stores:
        assert (everything_stored(), client.session.session_key) != before, form.path

    letters = len(mail.outbox)
    for browser in (client, answer_was_lost):
        with CaptureQueriesContext(connection) as queries:
            assert send(browser, form, fields, headers) == first, form.path
        assert [query for query in queries if not query["sql"].startswith("SELECT")] == []
    assert len(mail.outbox) == letters, form.path


@pytest.mark.parametrize("headers", [{}, HTMX], ids=["plain", "htmx"])
def test_every_form_is_safe_to_send_twice(db, headers):
    tried = set()
    for story in STORIES:
        with transaction.atomic():
            for form in story():
                send_twice(form, headers)
                tried.add(resolve(form.path).route)
            transaction.set_rollback(True)

    boss = Person("boss", is_staff=True, is_superuser=True).client
    untried = [
        route
        for route in routes()
        if route.lstrip("/") not in {known.replace("^", "").rstrip("$") for known in tried}
        and not TAKE_NO_FORM.fullmatch(route)
        and boss.post(path_of(route, lambda name: ANY.get(name, 1))).status_code != 405
    ]
    assert untried == [], f"Add these to tests/repeats/forms.py: {untried}"
