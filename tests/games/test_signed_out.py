"""A player who is signed out elsewhere is told so, and how to get back."""

import re

from tests.accounts.members import PASSWORD, sign_in
from tests.daily.support import begin
from tests.support.people import Person

SIGNED_OUT = "You have been signed out"


def reloads_to(page):
    return re.search(r'http-equiv="refresh" content="\d+;url=([^"]+)"', page.text)[1]


def test_a_move_and_a_page_that_reloads_itself_both_say_so(db):
    asa = Person("Åsa", password=PASSWORD)
    game = asa.start("bots")
    asa.post(game, "roll")
    asa.post(game, "score", box="chance")
    address = reloads_to(asa.page(game))
    assert SIGNED_OUT not in asa.client.get(address).text

    asa.client.post("/accounts/logout/")
    refused, reloaded = asa.post(game, "take-back"), asa.client.get(address)
    assert refused.status_code == 403
    for page in (refused, reloaded, asa.client.get(reloads_to(reloaded))):
        assert SIGNED_OUT in page.text
        assert f'href="/accounts/login/?next=%2Fgames%2F{game.pk}%2F"' in page.text


def test_a_stranger_is_told_nothing_of_the_kind(ada, bo):
    members, guests = Person("Åsa").start(), ada.start()
    assert (SIGNED_OUT in bo.page(members).text, "Sign in<" in bo.page(members).text) == (
        False,
        True,
    )
    assert "Sign in<" not in bo.page(guests).text


def test_a_guest_who_signs_in_in_another_tab_is_told_why_the_seat_is_gone(ada):
    Person("Åsa", password=PASSWORD)
    game = ada.start()
    sign_in(ada)
    assert "You are now signed in as Åsa, who has no seat here." in ada.post(game, "roll").text


def test_a_daily_that_is_hidden_from_its_own_player_offers_to_sign_in(db):
    asa = Person("Åsa")
    game = begin(asa)
    assert "Is it yours?" not in Person("Bo").page(game).text
    asa.client.post("/accounts/logout/")
    assert "Is it yours? Sign in" in asa.page(game).text
