"""A guest's attempt on signing up and in, and a member's on leaving."""

import pytest

from accounts.services import delete_player, player_of
from daily.models import Attempt
from daily.ownership import export
from daily.selectors import Streak, streak_of
from games.models import Status
from rounds.models import PlaysAs
from tests.accounts.members import PASSWORD, sign_in, sign_in_and_merge, sign_up
from tests.daily.support import MONDAY, TUESDAY, begin, board, day_page, finish, result
from tests.support.people import Person
from tests.support.tables import play_out, stored

pytestmark = pytest.mark.postgres_too


@pytest.fixture
def member(db):
    person = Person("Åsa", password=PASSWORD)
    player_of(person.user)
    return person


def test_a_guest_keeps_the_attempt_on_creating_an_account(ada):
    game = finish(ada)
    assert board(ada) == []
    sign_up(ada, "Jörg")
    assert (board(ada), begin(ada)) == ([(1, "Jörg")], game)


def test_a_guest_who_signs_up_in_the_middle_finishes_on_the_board(ada):
    game = begin(ada)
    sign_up(ada, "Jörg")
    play_out(game)
    assert board(ada) == [(1, "Jörg")]


def test_signing_up_does_not_change_a_final_board(ada, clock):
    finish(ada)
    clock(TUESDAY)
    finish(ada)
    sign_up(ada, "Jörg")
    assert (board(ada, MONDAY), board(ada, TUESDAY)) == ([], [(1, "Jörg")])
    assert streak_of(ada.player) == Streak(2, 2)


def test_signing_in_never_brings_an_attempt_onto_the_board(member, ada):
    game = finish(ada)
    assert "never goes on the board" in sign_in(ada, follow=True).text
    assert ada.client.post("/accounts/guest-games/").status_code == 302
    assert (board(member), begin(member)) == ([], game)
    assert "isn’t ranked" in day_page(member).text
    assert streak_of(member.player) == Streak(1, 1)


def test_nor_does_finishing_it_after_signing_in(member, ada):
    game = begin(ada)
    ada.post(game, "roll")
    sign_in_and_merge(ada)
    assert finish(member) == game
    assert board(member) == []


def test_a_guests_attempt_that_saw_no_dice_leaves_the_member_a_fresh_one(member, ada):
    untouched = begin(ada)
    sign_in_and_merge(ada)
    assert stored(untouched).status == Status.ABANDONED
    assert finish(member) != untouched
    assert board(member) == [(1, "Åsa")]


def test_a_members_own_attempt_stays_the_one_that_counts(member, ada, jorg, editor):
    own, other = begin(member), finish(jorg)
    finish(ada, "hard")
    sign_in_and_merge(ada)
    assert (begin(member), board(member)) == (own, [(1, "Jörg")])
    assert member.page(other).status_code == 403
    assert streak_of(member.player) == Streak()

    total = play_out(own).seating[0].total
    attempt = Attempt.objects.ranked().get(player=member.player)
    assert attempt.total == total
    page = editor.client.get(f"/admin/daily/attempt/{attempt.pk}/change/")
    assert "holds another attempt of that day" in page.text


def test_a_second_attempt_cannot_be_played_on(member, ada):
    begin(member)
    scout = begin(ada)
    ada.post(scout, "roll")
    sign_in_and_merge(ada)
    assert Attempt.objects.get(game=scout).plays_as == PlaysAs.SPARE
    assert member.post(scout, "roll").status_code == 400


def test_leaving_keeps_a_final_board_whole_and_leaves_an_open_one(member, ada, editor, clock):
    for day in (MONDAY, TUESDAY):
        clock(day)
        finish(member)
        result("Bo", 5)
    delete_player(member.player)
    assert board(ada, MONDAY) == [(1, "A former player"), (2, "Bo")]
    assert board(ada, TUESDAY) == [(1, "Bo")]
    for attempt in Attempt.objects.all():
        page = editor.client.get(f"/admin/daily/attempt/{attempt.pk}/change/")
        assert page.status_code == 200
        assert "Åsa" not in page.text


def test_a_private_members_game_is_not_listed_on_the_board(member, ada, clock):
    game = finish(member)
    clock(TUESDAY)
    assert game.pk in day_page(ada, MONDAY).text
    player = member.player
    player.is_private = True
    player.save()
    assert game.pk not in day_page(ada, MONDAY).text
    assert game.pk in day_page(member, MONDAY).text


def test_the_download_holds_attempts_and_the_streak(member):
    game = finish(member)
    exported = export(member.player)
    (attempt,) = exported["attempts"]
    assert (exported["streak"], attempt["date"]) == (1, "2027-03-01")
    assert (attempt["game"], attempt["total"]) == (game.pk, game.seating[0].total)
