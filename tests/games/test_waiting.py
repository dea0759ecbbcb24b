"""The living lobby: who is shown as waiting, joining them, and staying in the queue."""

import json
import re
from datetime import timedelta
from functools import partial
from html import unescape

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import Block, Player
from games.models import Game, OpenOffer, Seat, Ticket
from games.outcomes import End, how_it_ended
from notices.services import inbox
from tests.support.people import HTMX, Person
from tests.support.races import at_once
from tests.support.tables import stored

MINUTE = 60


@pytest.fixture(autouse=True)
def _still_time(time_machine):
    time_machine.move_to(timezone.now(), tick=False)


def listed(person):
    return person.client.get("/waiting/").text


def taps(person, page="/"):
    found = re.findall(r'formaction="(/waiting/join/[^"]+)"', person.client.get(page).text)
    return [unescape(address) for address in found]


def join_first(person, page="/"):
    return Game.objects.get(pk=person.client.post(taps(person, page)[0]).url.split("/")[-2])


def stay(person, rules="classic", **fields):
    person.start("quick", rules, stay=1, **fields)
    return person.client.get("/quick-match/")


def offer(person, **fields):
    return person.start("online", **{"pace": "days", "open": 1, **fields})


def players(game):
    return [seat.player for seat in stored(game).seating]


def test_with_nobody_waiting_nothing_is_shown(ada, bo):
    bo.start("online", pace="days")
    offer(bo, pace="steady")
    stay(ada)
    assert not listed(ada).strip()
    assert "Waiting for a game" not in ada.client.get("/").text


def test_one_tap_joins_someone_who_waits(db):
    ada, bo = Person("Ada"), Person("Bo")
    stay(ada, "maxi")
    assert all(words in listed(bo) for words in ("Ada", "Maxi", "Here now"))
    [tap] = taps(bo)
    game = join_first(bo)
    assert (game.mode, game.rules_key, game.rated) == ("quick", "maxi", True)
    assert players(game) == [ada.player, bo.player]
    assert bo.client.post(tap).url == ada.client.get("/quick-match/").url == game.get_absolute_url()
    assert taps(Person()) == []


def test_two_who_wait_for_different_sheets_settle_it_in_one_tap(ada, bo):
    stay(ada, "maxi")
    stay(bo, "scandinavian")
    assert len(taps(ada, "/quick-match/")) == 1
    assert join_first(bo, "/quick-match/").rules_key == "maxi"
    assert taps(Person()) == []


@pytest.mark.parametrize(
    ("first", "second", "played"),
    [
        ({"rules": "any"}, {"rules": "maxi"}, "maxi"),
        ({"rules": "maxi"}, {"rules": "classic", "also": "any"}, "maxi"),
        ({"rules": ["maxi", "classic"]}, {"rules": ["classic", "maxi"]}, "maxi"),
        ({"rules": ["maxi", "scandinavian"]}, {"also": "scandinavian"}, "scandinavian"),
        ({"rules": ["maxi", "scandinavian"]}, {"also": "forced-classic"}, None),
    ],
)
def test_several_sheets_or_any(ada, bo, first, second, played):
    ada.start("quick", **first)
    game = bo.start("quick", **second)
    assert (game and game.rules_key) == played


def test_the_list_offers_the_readers_own_sheet_to_someone_who_takes_any(ada, bo):
    bo.start("solo", "maxi")
    assert "Any sheet" in stay(ada, also="any").text
    assert join_first(bo).rules_key == "maxi"


@pytest.mark.parametrize("fields", [{"also": "poker"}, {"rules": ["maxi", "maxi,bonus:5"]}])
def test_a_wrong_sheet_is_refused(ada, fields):
    answer = ada.client.post("/games/new/", {"mode": "quick", "rules": "maxi", **fields})
    assert (answer.status_code, Ticket.objects.count()) == (400, 0)


@pytest.mark.parametrize("query", ["", "ticket=1", "ticket=x&rules=maxi", f"offer={'9' * 30}"])
def test_a_tap_that_names_nobody_is_refused(ada, query):
    assert ada.client.post(f"/waiting/join/?{query}").status_code == 400


@pytest.mark.parametrize("how", ["left", "taken", "lapsed", "other sheet", "busy", "blocked"])
def test_a_tap_that_comes_too_late_offers_the_next_best(ada, bo, how, time_machine):
    stay(ada)
    [tap] = taps(bo)
    {
        "left": lambda: ada.client.post("/quick-match/leave/"),
        "taken": lambda: Person().start("quick"),
        "lapsed": lambda: time_machine.shift(20 * MINUTE),
        "other sheet": lambda: stay(ada, "maxi"),
        "busy": lambda: Person().post(ada.start("online"), "join"),
        "blocked": lambda: Block.objects.create(blocker=ada.player, blocked=bo.player),
    }[how]()
    offer(Person("Cy"))
    answer = bo.client.post(tap)
    assert (answer.status_code, bo.player.seats.count()) == (409, 0)
    assert all(words in answer.text for words in ("just gone", "Wait for an opponent", "Cy"))


def test_a_tapper_who_is_too_late_keeps_their_own_place(ada, bo):
    stay(ada)
    stay(bo, "maxi")
    [tap] = taps(bo)
    ada.client.post("/quick-match/cancel/")
    assert "still in the queue" in bo.client.post(tap, follow=True).text


def test_a_program_is_listed_only_while_it_polls(ada, bo, time_machine):
    ada.start("quick")
    assert len(taps(bo)) == 1
    time_machine.shift(4)
    assert taps(bo) == []
    ada.client.get("/quick-match/")
    assert join_first(bo).get_absolute_url() == ada.client.get("/quick-match/").url


def test_a_place_is_kept_while_playing_hops_and_its_player_is_called(ada, bo, time_machine):
    stay(ada)
    hops = ada.client.post("/quick-match/hops/").url
    time_machine.shift(19 * MINUTE)
    assert "1 minute left" in ada.client.get(hops).text
    assert "Away, and will be called" in listed(bo)
    game = bo.start("quick", name="Bo")
    assert "has been called" in bo.page(game).text
    assert "<bdi>Bo</bdi> is ready to play" in ada.client.get(hops).text
    assert game.get_absolute_url() in ada.client.get("/quick-match/bar/").text
    [item] = ada.client.get("/api/v1/inbox/").json()["items"]
    assert (item["url"], stored(game).awaited) == (game.get_absolute_url(), [0])
    time_machine.shift(MINUTE)
    assert "is ready to play" not in ada.page(game).text
    assert stored(game).due_at == timezone.now() + timedelta(seconds=20)
    assert not ada.client.get("/quick-match/bar/").text.strip()


def test_only_looking_renews_a_place(ada, bo, time_machine):
    stay(ada)
    time_machine.shift(15 * MINUTE)
    ada.client.get("/quick-match/", headers=HTMX)
    time_machine.shift(15 * MINUTE)
    ada.client.post("/quick-match/away/")
    ada.client.get("/quick-match/?unattended")
    assert "5 minutes left" in ada.client.get("/rules/").text
    time_machine.shift(5 * MINUTE)
    assert bo.start("quick") is None
    assert "ran out" in ada.client.get("/quick-match/bar/").text
    assert ada.client.get("/quick-match/", follow=True).text.count("ran out") == 1


def test_someone_who_is_here_goes_before_someone_who_is_away(ada, bo, time_machine):
    stay(ada)
    time_machine.shift(MINUTE)
    stay(bo, "maxi")
    assert players(Person().start("quick", "any"))[0] == bo.player


@pytest.mark.parametrize(("page", "then"), [("/rules/", "/rules/"), ("//example.org/", "/")])
def test_leaving_from_another_page(ada, bo, page, then):
    stay(ada)
    assert ada.client.post("/quick-match/leave/", {"next": page}).url == then
    assert bo.start("quick") is None
    assert "queue-bar" not in ada.client.get("/rules/").text


def test_leaving_does_not_call_off_a_game_that_one_has_come_to(ada, bo):
    stay(ada)
    game = join_first(bo)
    ada.page(game)
    ada.client.post("/quick-match/leave/")
    assert not stored(game).is_over


@pytest.mark.parametrize("how", ["declines", "never comes"])
def test_being_stood_up_costs_nothing_and_one_tap_looks_again(db, how, time_out):
    ada, bo = Person("Ada"), Person("Bo")
    stay(ada)
    game = bo.start("quick", "maxi", also="classic", stay=1)
    bo.page(game)
    ada.client.post("/quick-match/leave/") if how == "declines" else time_out(game)
    assert (how_it_ended(stored(game)), stored(game).rated) == (End.CALLED_OFF, False)
    assert f"/games/{game.pk}/look-again/" in bo.page(game).text
    assert Person().post(game, "look-again").status_code == 403
    assert "Maxi / Classic" in bo.client.get(bo.post(game, "look-again").url).text
    assert ada.client.get("/quick-match/").url == "/"


@pytest.mark.parametrize("blocks", [True, False])
def test_a_blocked_pair_neither_meets_nor_sees_the_other(ada, bo, blocks):
    pair = (ada.player, bo.player) if blocks else (bo.player, ada.player)
    Block.objects.create(blocker=pair[0], blocked=pair[1])
    stay(ada)
    ada.post(offer(Person(), players=3), "join")
    assert (bo.start("quick"), taps(bo)) == (None, [])
    assert (
        bo.client.post(f"/waiting/join/?offer={OpenOffer.objects.get().pk}").url == "/quick-match/"
    )
    assert not bo.player.seats.exists()
    assert len(taps(Person())) == 3


@pytest.mark.parametrize(
    ("setting", "named"), [({}, 2), ({"shows_online": False}, 1), ({"is_private": True}, 0)]
)
def test_who_is_named(bo, setting, named):
    member = Person("Zelda")
    Player.objects.filter(pk=member.player.pk).update(**setting)
    stay(member)
    game = offer(member)
    offer(Person(), name="Buy things")
    page = listed(bo)
    assert (page.count("Zelda"), page.count("Someone")) == (named, 3 - named)
    assert game.pk not in page


def test_guests_wait_no_longer_once_the_site_is_closed_to_them(ada, settings):
    member = Person("Bo")
    stay(ada)
    offer(ada)
    offer(Person("Cy"))
    settings.MEMBERS_ONLY = True
    assert (len(taps(member)), member.start("quick")) == (1, None)
    assert "queue-bar" not in ada.client.get("/accounts/login/").text


def test_an_open_offer_is_taken_from_the_home_page(ada, bo):
    game = offer(ada, players=3, house="bonus:50")
    assert "Open offer</small>" in ada.client.get("/").text
    assert "Anyone may join" in ada.page(game).text
    assert all(words in listed(bo) for words in ("3 days a turn", "1 of 3", "bonus is 50"))
    [tap] = taps(bo)
    assert bo.client.post(tap).url == bo.client.post(tap).url == game.get_absolute_url()
    assert taps(bo) == []
    assert join_first(Person()).status == "playing"
    assert Person().client.post(tap).status_code == 409


@pytest.mark.parametrize("how", ["withdrawn", "expired"])
def test_an_offer_that_has_gone(ada, bo, how, time_machine):
    game = offer(ada)
    [tap] = taps(bo)
    ada.post(game, "give-up") if how == "withdrawn" else time_machine.shift(timedelta(days=7))
    assert (taps(bo), bo.client.post(tap).status_code) == ([], 409)


def test_the_limits_of_offers_and_of_the_list(ada, bo):
    games = [offer(ada) for _ in range(3)]
    fields = {"mode": "online", "rules": "maxi", "players": 2, "pace": "days", "open": 1}
    assert (ada.client.post("/games/new/", fields).status_code, Game.objects.count()) == (429, 3)
    ada.post(games[0], "give-up")
    for host in [ada, *[bo, Person(), Person()] * 3]:
        offer(host)
    assert len(taps(Person())) == 10


def test_open_home_pages_are_told_of_each_change(ada, bo, monkeypatch):
    told = []
    monkeypatch.setattr(inbox, "changed_for_everyone", lambda: told.append(1))
    for change in (
        partial(stay, ada),
        partial(ada.client.post, reverse("quick-match-away")),
        partial(ada.client.get, "/quick-match/"),
        partial(ada.client.post, "/quick-match/leave/"),
        partial(offer, ada),
        partial(join_first, bo),
        partial(stay, ada),
        partial(join_first, bo),
    ):
        told.clear()
        change()
        assert told, change


def test_the_download_holds_the_place_and_the_offers(db):
    ada = Person("Ada")
    stay(ada, also="maxi")
    game = offer(ada)
    download = ada.client.get("/accounts/download/everything.json")
    waiting = json.loads(download.getvalue())["waiting"]
    assert (waiting["quick_match"]["other_sheets"], waiting["open_offers"]) == (["maxi"], [game.pk])


@pytest.mark.parametrize("waits", [stay, offer])
def test_taps_at_once_on_one_who_waits_make_one_game(transactional_db, waits):
    waits(Person())
    tappers = [Person() for _ in range(4)]
    [tap] = taps(tappers[0])
    answers = at_once(*(partial(person.client.post, tap) for person in tappers))
    assert sorted(answer.status_code for answer in answers) == [302, 409, 409, 409]
    assert (Game.objects.count(), Seat.objects.count()) == (1, 2)


def test_two_who_tap_each_other_at_once_meet_in_one_game(transactional_db):
    for _ in range(3):
        ada, bo = Person(), Person()
        stay(ada)
        stay(bo, "maxi")
        first, second = at_once(*(partial(one.client.post, taps(one)[0]) for one in (ada, bo)))
        assert first.url == second.url == ada.player.seats.get().game.get_absolute_url()


def test_a_tap_and_leaving_at_once_leave_nobody_waiting_at_a_table(transactional_db):
    for _ in range(3):
        ada, bo = Person(), Person()
        stay(ada)
        leave = partial(ada.client.post, "/quick-match/leave/")
        at_once(partial(bo.client.post, taps(bo)[0]), leave)
        assert not Game.objects.filter(status="playing").exists()
