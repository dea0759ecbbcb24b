from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import services as accounts
from accounts.visitors import GUEST_COOKIE
from core import liveness
from games import limits
from games.models import Answer, Game, Hold, Status
from games.services import challenges, lobby, play
from notices import selectors
from tests.friends.support import act, challenge, inbox, reads, send
from tests.games.support import run_task
from tests.support.people import Person
from tests.support.races import at_once, interleave
from tests.support.tables import stored


def names(game):
    return [seat.name for seat in stored(game).seating]


def test_a_challenge_is_accepted_and_its_clock_waits_for_the_challenger(ada, bo):
    game = challenge(ada, " bO ", pace="fast")
    assert "You have challenged Bo" in reads(ada, game)
    assert "Challenge to Bo" in ada.client.get("/").text
    assert "Ada challenges you" in reads(bo, game)
    assert inbox(bo) == ["Ada challenges you to a game."]
    assert inbox(ada) == []

    assert bo.post(game, "join").status_code == 302
    game = stored(game)
    assert (game.status, game.awaited, game.rated) == (Status.PLAYING, [0], False)
    assert game.due_at > timezone.now() + timedelta(minutes=59)
    assert inbox(bo) == []
    ada.page(game)
    assert stored(game).due_at <= timezone.now() + timedelta(seconds=20)


def test_nobody_else_takes_a_held_seat(ada, bo, cy):
    game = challenge(ada, "Bo")
    for stranger in (cy, Person()):
        assert stranger.post(game, "join", name="Bo").status_code == 403
        assert stranger.post(game, "decline").status_code == 403
        assert stranger.post(game, "withdraw").status_code == 403
        page = reads(stranger, game)
        assert "These seats are held" in page
        assert "/join/" not in page
    assert ada.post(game, "start").status_code == 400
    assert (names(game), inbox(bo)) == (["Ada"], ["Ada challenges you to a game."])
    bo.post(game, "join")
    assert cy.post(game, "join").status_code == 403


def test_a_free_seat_beside_a_held_one_goes_to_the_first_comer(ada, bo, cy):
    game = challenge(ada, "Bo", free_seats=1)
    assert 'id="invite-link"' in reads(ada, game)
    assert Person().post(game, "join", name="Di").status_code == 302
    assert cy.post(game, "join").status_code == 403
    bo.post(game, "join")
    assert (names(game), stored(game).status) == (["Ada", "Di", "Bo"], Status.PLAYING)


def test_declining_closes_a_table_for_two_and_both_read_why(ada, bo):
    game = challenge(ada, "Bo")
    assert [bo.post(game, "decline").status_code for _ in range(2)] == [302, 302]
    assert (stored(game).status, inbox(bo)) == (Status.ABANDONED, [])
    assert "Bo declined." in reads(ada, game)
    assert "Bo declined." in ada.client.get("/friends/").text
    assert "You declined this challenge." in reads(bo, game)
    assert bo.post(game, "join").status_code == 403


@pytest.mark.parametrize("how", ["decline", "leave", "withdraw", "delete"])
def test_a_larger_table_plays_without_one_who_drops_out(ada, bo, cy, how):
    game = challenge(ada, "Bo", "Cy")
    if how == "leave":
        cy.post(game, "join")
        cy.post(game, "give-up", lobby=1)
    bo.post(game, "join")
    if how == "decline":
        cy.post(game, "decline")
    elif how == "withdraw":
        ada.post(game, "withdraw", hold=Hold.objects.get(player=cy.player).pk)
    elif how == "delete":
        accounts.delete_player(cy.player)
    record = ada.record(game)
    assert (record["status"], record["seat_count"], names(game)) == ("playing", 2, ["Ada", "Bo"])
    assert not Hold.objects.filter(answer=Answer.NONE_YET)


@pytest.mark.parametrize("route", ["withdraw", "give-up"])
def test_a_withdrawn_challenge_cannot_be_accepted(ada, bo, route):
    game = challenge(ada, "Bo")
    ada.post(game, route)
    refused = bo.post(game, "join", htmx=True)
    assert (refused.status_code, inbox(bo)) == (403, [])
    assert "This challenge was withdrawn." in refused.text


def test_one_is_declined_from_the_inbox(ada, bo):
    game = challenge(ada, "Bo")
    [(_kind, item)] = selectors.items(bo.player)
    assert item.ends_at == game.due_at
    assert f'action="{item.decline_url}"' in bo.client.get("/inbox/").text
    assert [bo.client.post(item.decline_url).url for _ in range(2)] == ["/inbox/"] * 2
    assert "Bo declined." in reads(ada, game)


def test_after_accepting_it_is_too_late_to_decline_or_withdraw(ada, bo):
    game = challenge(ada, "Bo")
    bo.post(game, "join")
    assert bo.post(game, "decline").status_code == ada.post(game, "withdraw").status_code == 409
    assert stored(game).status == Status.PLAYING


@pytest.mark.parametrize(("pace", "days"), [("steady", 1), ("days", 7)])
def test_a_challenge_expires(ada, bo, time_machine, pace, days):
    game = challenge(ada, "Bo", pace=pace)
    time_machine.move_to(game.created_at + timedelta(days=days, seconds=1), tick=False)
    liveness.note(liveness.Process.WEB)
    run_task(game)
    assert inbox(bo) == []
    assert "This challenge has expired." in reads(bo, game)
    assert "Bo didn’t answer in time." in reads(ada, game)


def test_accepting_and_withdrawing_at_once_gives_one_outcome(transactional_db):
    ada, bo = Person("Ada"), Person("Bo")
    for _ in range(6):
        game = challenge(ada, "Bo", pace="days")
        accepted, withdrawn = at_once(
            lambda game=game: bo.post(game, "join"), lambda game=game: ada.post(game, "withdraw")
        )
        answers = accepted.status_code, withdrawn.status_code
        assert (answers, stored(game).status, names(game), game.holds.get().answer) in [
            ((302, 409), Status.PLAYING, ["Ada", "Bo"], Answer.ACCEPTED),
            ((403, 302), Status.ABANDONED, ["Ada"], Answer.WITHDRAWN),
        ]


@pytest.mark.postgres_only
def test_whichever_holds_the_table_first_decides(transactional_db):
    ada, bo, answers = Person("Ada"), Person("Bo"), []
    first, second = challenge(ada, "Bo"), challenge(ada, "Bo")
    interleave(
        play.locked(first.pk),
        lambda: answers.append(bo.post(first, "join").status_code),
        lambda game: challenges.withdraw(game=game, player=ada.player),
    )
    interleave(
        play.locked(second.pk),
        lambda: answers.append(ada.post(second, "withdraw").status_code),
        lambda game: lobby.join(game=game, player=bo.player),
    )
    assert answers == [403, 409]
    assert (stored(first).status, stored(second).status) == (Status.ABANDONED, Status.PLAYING)


def test_a_member_chooses_who_may_challenge_them(ada, bo):
    bo.client.post("/friends/settings/", {"challengers": "followed"})
    act(ada, "follow", "Bo")
    assert send(ada, "Bo").status_code == 403
    assert "opponent=Bo" not in ada.client.get("/players/Bo/").text
    act(bo, "follow", "Ada")
    assert "opponent=Bo" in ada.client.get("/players/Bo/").text
    assert send(ada, "Bo").status_code == 302
    bo.client.post("/friends/settings/", {"challengers": "nobody"})
    assert send(ada, "Bo").status_code == 403
    assert "Bo isn’t taking challenges." in ada.client.get("/games/challenge/?opponent=bo").text


def test_a_bad_challenge_says_why_and_stores_nothing(ada, bo, cy):
    for opponents, fields, words in [
        (["Nobody"], {}, "No member is called Nobody."),
        (["<b>\0" + "x" * 5000], {}, "No member is called &lt;b&gt;x"),
        (["ada"], {}, "challenge yourself"),
        ([""], {"free_seats": 0}, "Name the member"),
        ([], {"rated": 1, "players": 2}, "Name the member"),
        (["Bo", "Cy"], {"players": 2}, "too few seats"),
        (["Bo", "Cy"], {"free_seats": 4}, "2 to 6 players"),
        (list("abcdef"), {}, "2 to 6 players"),
        (["Bo", "Cy"], {"rated": 1}, "between two members"),
        (["Bo"], {"rated": 1, "house": "bonus:50"}, "takes no house rules"),
    ]:
        response = send(ada, *opponents, **fields)
        assert (response.status_code, words in response.text) == (400, True), words
    assert send(Person(), "Bo").status_code == 403
    assert not Game.objects.exists()


def test_the_challenged_reads_the_house_rules(ada, bo):
    game = challenge(ada, "Bo", house="bonus:50")
    assert 'id="differences"' in reads(bo, game)
    bo.post(game, "join")
    assert bo.record(game)["house"] == "bonus:50"


def test_challenges_are_limited(ada, bo, cy, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    for _ in range(limits.MAX_UNANSWERED_BY_ONE):
        challenge(ada, "Bo")
    assert send(ada, "Bo").status_code == 429
    for _ in range(limits.CHALLENGING.most - limits.MAX_UNANSWERED_BY_ONE - 1):
        limits.CHALLENGING.spend(ada.player.pk)
    assert [send(ada, "Cy").status_code for _ in range(2)] == [302, 429]


def test_a_rename_reaches_the_table_and_the_inbox(ada, bo):
    game = challenge(ada, "Bo")
    accounts.rename(player=bo.player, name="Bosse")
    assert stored(game).version > game.version
    assert "You have challenged Bosse" in reads(ada, game)
    accounts.rename(player=ada.player, name="Adele")
    assert inbox(bo) == ["Adele challenges you to a game."]


def test_a_deletion_ends_the_challenges_on_both_sides(ada, bo, cy):
    sent, received = challenge(bo, "Cy"), challenge(ada, "Bo")
    accounts.delete_player(bo.player)
    assert inbox(cy) == []
    assert "This challenge was withdrawn." in reads(cy, sent)
    assert "The member who was challenged has left the site." in reads(ada, received)


def test_one_who_took_a_free_seat_before_signing_in_has_one_seat(ada, bo):
    game, guest = challenge(ada, "Bo", free_seats=1), Person()
    guest.post(game, "join")
    bo.client.cookies[GUEST_COOKIE] = guest.client.cookies[GUEST_COOKIE].value
    bo.client.post("/accounts/guest-games/")
    assert (names(game), stored(game).free_seats, inbox(bo)) == (["Ada", "Bo"], 1, [])
