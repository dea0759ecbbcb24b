"""Signing in where a guest has played."""

import pytest

from accounts.models import Player
from games.models import Game, Seat, Status, Ticket
from tests.accounts.members import sign_in, sign_in_and_merge
from tests.support.people import Person
from tests.support.races import at_once
from tests.support.tables import play_out, stored

pytestmark = pytest.mark.postgres_too

OFFER = "/accounts/guest-games/"


def holders(game):
    return [seat.player for seat in stored(game).seating]


def test_nothing_is_offered_of_a_guest_without_games(asa, ada):
    ada.client.post("/settings/", {})
    assert sign_in(ada).url == "/"
    assert ada.client.get(OFFER).url == "/"


def test_the_offer_says_what_there_is_and_then_leads_on(asa, ada):
    play_out(ada.start())
    ada.start("local", players=3)
    offer = sign_in(ada, QUERY_STRING="next=/rules/", follow=True)
    assert offer.context["belongings"] == ["1 game in progress", "1 past game"]
    assert ada.client.post(OFFER, {"next": offer.context["onward"]}).url == "/rules/"


def test_accepting_moves_every_game_and_removes_the_guest(asa, ada, bo):
    past, solo = play_out(ada.start("bots")), ada.start()
    local = ada.start("local", name_1="Mum", name_2="Dad")
    online = bo.start("online")
    ada.post(online, "join", name="Guest name")
    guest = ada.player
    versions = {game: stored(game).version for game in (past, solo, local, online)}

    sign_in_and_merge(ada)

    assert not Player.objects.filter(pk=guest.pk).exists()
    assert holders(online) == [bo.player, asa.player]
    assert [seat.name for seat in stored(local).seating] == ["Mum", "Dad"]
    assert {seat.name for seat in asa.player.seats.exclude(game=local)} == {"Åsa"}
    assert {game: stored(game).version - 1 for game in versions} == versions
    assert asa.post(solo, "roll").status_code == asa.post(local, "roll").status_code == 302
    ada.client.post("/accounts/logout/")
    assert ada.post(solo, "roll").status_code == 403


def test_declined_games_wait_in_the_browser(asa, ada):
    game = ada.start()
    sign_in(ada, follow=True)
    assert ada.post(game, "roll").status_code == 403
    assert OFFER in ada.client.get("/accounts/").text
    ada.client.post("/accounts/logout/")
    assert ada.post(game, "roll").status_code == 302


def test_a_guest_cannot_accept(ada):
    ada.start()
    assert ada.client.post(OFFER).url.startswith("/accounts/login/")


def test_a_finished_game_against_the_account_stays_whole(asa, ada):
    game = asa.start("online")
    ada.post(game, "join")
    before = asa.record(play_out(game))
    sign_in_and_merge(ada)
    after = asa.record(game)
    assert holders(game) == [asa.player, None]
    assert (after["moves"], after["seats"][1]["total"]) == (
        before["moves"],
        before["seats"][1]["total"],
    )
    assert asa.post(game, "again").status_code == 400


def test_in_a_running_game_a_bot_takes_the_guests_seat(asa, ada, bo):
    game = ada.start("online", players=3)
    asa.post(game, "join")
    bo.post(game, "join")
    assert "a bot takes" in sign_in(ada, follow=True).text
    ada.client.post(OFFER)
    assert holders(game) == [None, asa.player, bo.player]
    assert [seat.forfeit is not None for seat in stored(game).state.seats] == [True, False, False]
    assert play_out(game).seating[0].place == 3


def test_a_game_that_the_account_had_resigned_ends(asa, ada):
    game = ada.start("online")
    asa.post(game, "join")
    asa.post(game, "give-up")
    sign_in_and_merge(ada)
    assert (stored(game).status, holders(game)) == (Status.ABANDONED, [None, asa.player])


@pytest.mark.parametrize("order", ["ada asa bo", "asa ada bo", "bo ada asa", "bo asa ada"])
def test_in_a_lobby_one_seat_comes_free(request, asa, ada, bo, order):
    host, *others = map(request.getfixturevalue, order.split())
    game = host.start("online", players=4)
    for person in others:
        person.post(game, "join")
    sign_in_and_merge(ada)
    assert stored(game).status == Status.WAITING
    assert holders(game) == ([bo.player, asa.player] if host is bo else [asa.player, bo.player])


def test_the_guests_quick_match_is_found_again(asa, ada, bo):
    bo.start("quick")
    match = ada.start("quick")
    asa.start("quick", rules="maxi")
    sign_in_and_merge(ada)
    assert asa.start("quick") == match
    assert not stored(match).rated


def test_two_places_in_the_queue_become_one(asa, ada):
    ada.start()
    ada.start("quick")
    asa.start("quick", rules="maxi")
    sign_in_and_merge(ada)
    assert Ticket.objects.get().player == asa.player


def test_a_quick_match_against_the_account(asa, ada):
    asa.start("quick")
    match = ada.start("quick")
    sign_in_and_merge(ada)
    assert holders(match) == [asa.player, None]
    assert Ticket.objects.get().game == match


def test_accepting_in_two_tabs_at_once_moves_the_games_once(transactional_db, asa, ada):
    game, tab = ada.start(), Person()
    sign_in(ada)
    tab.client.cookies.update(ada.client.cookies)
    answers = at_once(lambda: ada.client.post(OFFER), lambda: tab.client.post(OFFER))
    assert [answer.status_code for answer in answers] == [302, 302]
    assert (holders(game), Game.objects.get().version) == ([asa.player], game.version + 1)


def test_joining_the_guests_table_during_the_merge_gives_one_seat(transactional_db, asa):
    for _ in range(5):
        guest = Person()
        game = guest.start("online", players=3)
        sign_in(guest)
        at_once(lambda: guest.client.post(OFFER), lambda: asa.post(game, "join"))  # noqa: B023
        assert [seat.player for seat in Seat.objects.filter(game=game)] == [asa.player]
