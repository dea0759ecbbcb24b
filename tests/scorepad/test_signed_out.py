"""A keeper who is signed out elsewhere is told so, and how to get back."""

import html
import re

from tests.accounts.members import PASSWORD, sign_in
from tests.scorepad.support import post, start_pad, totals
from tests.support.people import HTMX, Person

SIGNED_OUT = "You are signed out"


def address_in(page, attribute):
    return html.unescape(re.search(f'{attribute}([^"]+)"', page.text)[1])


def test_a_tap_a_score_and_a_poll_all_say_so_and_lead_back(db):
    asa = Person("Åsa", password=PASSWORD)
    pad = start_pad(asa)
    url = pad.get_absolute_url()
    poll = address_in(asa.client.get(url), 'id="poll" hx-get="')
    post(asa, pad, "write", cell="0:ones", points=3)
    asa.client.post("/accounts/logout/")

    tapped = asa.client.get(url, {"cell": "1:ones"})
    refused = post(asa, pad, "write", htmx=True, cell="1:ones", points=2)
    polled = asa.client.get(poll, headers=HTMX)
    reloaded = asa.client.get(address_in(tapped, 'content="10;url='))

    assert (refused.status_code, totals(pad)) == (403, [3, 0])
    for page in (tapped, refused, polled, reloaded):
        assert SIGNED_OUT in page.text
        assert f'href="/accounts/login/?next=%2Fscorepad%2F{pad.pk}%2F"' in page.text
    sign_in(asa)
    post(asa, pad, "write", cell="1:ones", points=2)
    assert totals(pad) == [3, 2]


def test_a_follower_is_only_offered_to_sign_in_and_only_on_a_members_pad(ada, bo):
    members = bo.client.get(start_pad(Person("Åsa")).get_absolute_url()).text
    guests = bo.client.get(start_pad(ada).get_absolute_url()).text
    assert SIGNED_OUT not in members
    assert "Is it yours? Sign in" in members
    assert "Sign in" not in guests


def test_a_guest_who_signs_in_in_another_tab_is_led_to_add_the_pad(ada):
    Person("Åsa", password=PASSWORD)
    pad = start_pad(ada)
    sign_in(ada)
    refused = post(ada, pad, "write", cell="0:ones", points=3)
    assert "You are signed in as Åsa, who didn’t start this pad." in refused.text
    assert "1 score pad" in ada.client.get(address_in(refused, 'button primary" href="')).text
