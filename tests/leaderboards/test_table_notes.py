from games.models import Seat
from tests.support.results import finish, score, seat_at_table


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
