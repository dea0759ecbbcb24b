import pytest
from openskill.models import PlackettLuce

from accounts import services as accounts
from accounts.models import User
from games.models import Mode
from leaderboards.models import RatedSeat, Standing
from leaderboards.services import counting
from tests.support.results import (
    all_figures,
    count_all,
    finish,
    match,
    rating_of,
    seat_at_table,
    throw_once,
)
from tests.support.tables import play_out

pytestmark = pytest.mark.postgres_too


def test_a_match_is_rated_as_openskill_rates_it(members):
    ada, bo, _ = members
    match(ada, bo)
    model = PlackettLuce(mu=1500, sigma=150, beta=200, tau=5)
    [winner], [loser] = model.rate([[model.rating()], [model.rating()]])
    assert rating_of(ada) == (winner.mu, winner.sigma)
    assert rating_of(bo) == (loser.mu, loser.sigma)


def test_a_tie_between_equals_moves_neither(members):
    finish(seat_at_table(*members[:2]), 200, 200)
    assert [rating_of(member)[0] for member in members[:2]] == pytest.approx([1500, 1500])


def test_a_rating_is_provisional_for_four_matches(members):
    ada, bo, _ = members
    board = Standing.objects.filter(player=ada.player, board__startswith="rating")
    for _ in range(4):
        match(ada, bo)
    assert board.get().board == "ratings:provisional"
    assert f"{board.get().value}?" in ada.client.get("/leaderboards/ratings/").text
    match(ada, bo)
    assert board.get().board == "ratings"
    page = bo.client.get("/players/Ada/").text
    assert "No. 1 in the ratings" in page
    assert "Rating history" in page


def test_only_quick_matches_that_began_between_members_are_rated(members, ada):
    finish(seat_at_table(*members[:2], mode=Mode.ONLINE), 220, 180)
    game = seat_at_table(members[0], ada)
    accounts.create_member_player(user=User.objects.create_user("Di"), guest=ada.player)
    finish(game, 220, 180)
    assert not RatedSeat.objects.exists()


@pytest.mark.parametrize("other_leaves_too", [False, True])
def test_leaving_counts_as_a_loss(members, other_leaves_too):
    ada, bo, _ = members
    game = throw_once(seat_at_table(ada, bo))
    bo.post(game, "give-up")
    ada.post(game, "give-up") if other_leaves_too else play_out(game)
    count_all()
    assert rating_of(bo)[0] < 1500 < rating_of(ada)[0]


def test_the_order_of_counting_does_not_matter(members):
    ada, bo, cy = members
    pairs = [(ada, bo), (bo, cy), (cy, ada), (ada, bo)]
    games = [finish(seat_at_table(*pair), 220, 180, count=False) for pair in pairs]
    for game in reversed(games):
        counting.count(game.id)
    counted_backwards = all_figures()
    RatedSeat.objects.all().delete()
    counting.rebuild()
    assert all_figures() == counted_backwards


def test_deleting_an_account_changes_nobody_elses_rating(members):
    ada, bo, cy = members
    match(ada, bo), match(ada, cy), match(bo, ada), match(bo, cy), match(ada, cy)
    before = rating_of(bo), rating_of(cy)
    accounts.delete_player(ada.player)
    assert (rating_of(bo), rating_of(cy)) == before
    RatedSeat.objects.all().delete()
    counting.rebuild()
    assert (rating_of(bo), rating_of(cy)) == before


def test_deleting_an_account_in_mid_match_gives_the_win_its_full_worth(members):
    ada, bo, cy = members
    match(ada, cy)
    strong, game = rating_of(ada), seat_at_table(ada, bo)
    accounts.delete_player(ada.player)
    play_out(game)
    count_all()
    left = RatedSeat.objects.get(game=game, player=None)
    assert (left.mu_before, left.sigma_before) == strong
    assert rating_of(bo)[0] > strong[0]
