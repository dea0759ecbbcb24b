from collections import Counter
from functools import partial

import pytest
from django.utils import timezone

from games.models import Game, Seat, Ticket
from tests.support.people import HTMX, Person
from tests.support.races import at_once


@pytest.fixture(autouse=True)
def _still_time(time_machine):
    time_machine.move_to(timezone.now(), tick=False)


def look(person):
    return person.client.get("/quick-match/", headers=HTMX)


def test_two_who_want_the_same_sheet_are_paired(ada, bo):
    assert ada.start("quick") is None
    assert Person().start("quick", "maxi") is None
    assert "Looking for an opponent" in ada.client.get("/quick-match/").text
    game = bo.start("quick")
    assert (game.mode, game.pace, game.status, game.rated) == ("quick", "fast", "playing", False)
    assert [seat.player for seat in game.seating] == [ada.player, bo.player]
    for _tab in range(2):
        assert look(ada).headers["HX-Redirect"] == game.get_absolute_url()


def test_a_match_between_members_is_rated(db):
    Person("Ada").start("quick")
    assert Person("Bo").start("quick").rated


def test_two_tabs_are_one_ticket_and_nobody_meets_themselves(ada):
    ada.start("quick")
    ada.start("quick")
    assert look(ada).status_code == 204
    assert (Ticket.objects.count(), Game.objects.count()) == (1, 0)


def test_a_player_is_in_one_quick_match_at_a_time(ada, bo):
    ada.start("quick")
    game = bo.start("quick")
    assert ada.start("quick") == game
    ada.post(game, "give-up")
    assert ada.start("quick") is None


@pytest.mark.parametrize("how", ["silence", "closing"])
def test_someone_who_has_left_the_page_is_not_matched(ada, bo, how, time_machine):
    ada.start("quick")
    if how == "silence":
        time_machine.shift(4)
    else:
        ada.client.post("/quick-match/away/")
    assert bo.start("quick") is None
    assert look(ada).headers["HX-Redirect"] == Game.objects.get().get_absolute_url()


def test_cancelling(ada, bo):
    ada.start("quick")
    assert ada.client.post("/quick-match/cancel/").url == "/"
    assert look(ada).headers["HX-Redirect"] == "/"
    assert bo.start("quick") is None


def test_cancelling_too_late_leads_to_the_match(ada, bo):
    ada.start("quick")
    game = bo.start("quick")
    assert ada.client.post("/quick-match/cancel/").url == game.get_absolute_url()


def test_hops_is_offered_after_15_seconds_and_shown_as_a_bot(ada, time_machine):
    ada.start("quick", "maxi")
    time_machine.shift(14)
    assert look(ada).status_code == 204
    time_machine.shift(1)
    assert "Play Hops in the meantime" in look(ada).text
    assert "Medium bot" in ada.client.post("/quick-match/hops/", follow=True).text
    game = Game.objects.get()
    assert (game.mode, game.rules_key, Ticket.objects.count()) == ("bots", "maxi", 0)


def test_twenty_at_once_make_ten_games_with_nobody_in_two(transactional_db):
    at_once(*(partial(Person().start, "quick") for _ in range(20)))
    assert Game.objects.count() == 10
    assert Counter(Counter(Seat.objects.values_list("player", flat=True)).values()) == {1: 20}
