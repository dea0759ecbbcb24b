from django.utils.html import strip_tags

from accounts import services as accounts
from games.models import Seat
from games.services import play
from games.services.play import apply_move
from leaderboards.services import counting
from tests.support.results import (
    bar,
    count_all,
    finish,
    match,
    rating_of,
    score,
    seat_at_table,
    throw_once,
)
from tests.support.tables import stored
from yatzy.moves import Forfeit


def test_the_ending_gives_the_rank_before_and_after_it_is_counted(members, ada):
    score(members[0], 250)
    uncounted = finish(seat_at_table(members[1]), 200, count=False)
    assert "Your best ever: No. 2 of all time" in members[1].page(uncounted).text
    worse = score(members[1], 100)
    assert "Your best ever: No. 2 of all time" in members[1].page(uncounted).text
    assert "Your best" not in members[1].page(worse).text
    assert "As a member: No. 3 of all time" in ada.page(score(ada, 150)).text


def test_the_ending_says_why_a_score_does_not_count(ada):
    game = seat_at_table(ada)
    Seat.objects.update(assisted=True)
    assert "No high score: this game was assisted." in ada.page(finish(game, 200)).text


def ratings_at(person, game):
    page = person.page(game).text
    block = page.partition('id="rating-changes"')[2].partition("</div>")[0].partition("</a>")[2]
    return " ".join(strip_tags(block).split())


def test_the_loser_ranks_behind_the_winner_before_and_after_the_count(members):
    winner, loser, third = members
    game = finish(seat_at_table(winner, loser), 156, 130, count=False)
    for _ in ("before", "after"):
        assert "Your best ever: No. 1 of all time" in winner.page(game).text
        assert "Your best ever: No. 2 of all time" in loser.page(game).text
        count_all()
    # The winner is one player ahead, however many better scores they have.
    again = finish(seat_at_table(winner, third), 150, 140, count=False)
    assert "Your best ever: No. 2 of all time" in third.page(again).text


def test_a_winner_who_is_on_no_board_is_ahead_of_nobody(members, ada):
    bar(members[0])
    for winner in (members[0], ada):
        game = finish(seat_at_table(winner, members[1]), 156, 130, count=False)
        assert "Your best ever: No. 1 of all time" in members[1].page(game).text


def test_a_rated_match_shows_both_changes_before_and_after_the_count(members):
    ada, bo, watcher = members
    game = finish(seat_at_table(ada, bo), 130, 156, count=False)
    for _ in ("before", "after"):
        assert ratings_at(ada, game) == "Bo 1532 (+32) You 1468 (−32)"
        assert ratings_at(watcher, game) == "Bo 1532 (+32) Ada 1468 (−32)"
        count_all()
    assert [round(rating_of(member)[0]) for member in (bo, ada)] == [1532, 1468]
    match(ada, bo)
    accounts.delete_player(bo.player)
    assert ratings_at(ada, game) == "Player 2 1532 (+32) You 1468 (−32)"


def test_a_match_that_both_left_shows_its_changes(members):
    ada, bo, _ = members
    game = throw_once(seat_at_table(ada, bo))
    bo.post(game, "give-up"), ada.post(game, "give-up")
    assert ratings_at(ada, game) == "You 1532 (+32) Bo 1468 (−32)"


def test_a_change_waits_for_an_earlier_match_and_is_then_pushed(
    members, django_capture_on_commit_callbacks
):
    ada, bo, cy = members
    first = finish(seat_at_table(ada, cy), 220, 180, count=False)
    second = finish(seat_at_table(ada, bo), 220, 180, count=False)
    assert "The new ratings will follow in a moment." in bo.page(second).text
    with django_capture_on_commit_callbacks(execute=True):
        counting.count(first.id)
    assert stored(second).version > second.version
    shown = ratings_at(bo, second)
    count_all()
    assert shown.startswith(f"Ada {round(rating_of(ada)[0])} (+")


def test_a_match_in_which_nobody_threw_is_not_rated_and_says_so(members):
    ada, bo, _ = members
    game = seat_at_table(ada, bo)
    with play.locked(game.pk) as game:
        apply_move(game, Forfeit(0))
        apply_move(game, Forfeit(1))
    assert "Not rated: nobody threw a die." in ada.page(game).text
    count_all()
    counting.rebuild()
    assert (rating_of(ada), rating_of(bo)) == (None, None)
