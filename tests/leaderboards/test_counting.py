from contextlib import suppress
from functools import partial

import pytest
from django.db import transaction
from kombu.exceptions import OperationalError

from accounts import services as accounts
from core.pending import Busy
from games.models import Game, Mode, Seat
from games.services import play
from games.services.play import apply_move
from leaderboards.models import Headcount, Result
from leaderboards.selectors import Career
from leaderboards.services import counting
from tests.support import results
from tests.support.people import Person
from tests.support.races import at_once
from tests.support.results import all_figures, count_all, finish, seat_at_table, top
from tests.support.services import wait_for
from tests.support.tables import play_out
from yatzy.moves import Timeout

pytestmark = pytest.mark.postgres_too


def test_a_task_that_runs_twice_counts_once(members):
    ada, bo, _ = members
    game = results.match(ada, bo)
    once = all_figures()
    counting.count(game.id)
    assert all_figures() == once
    assert Career(ada.player).total.counts["games"] == 1


def test_tasks_at_once_count_each_game_once(transactional_db):
    ada, bo = Person("Ada"), Person("Bo")
    games = [finish(seat_at_table(ada, bo), 200 + n, 150, count=False) for n in range(3)]

    def count(game):
        # One count pushes the later matches' tables, and holds their games while it does.
        with suppress(Busy):
            counting.count(game.id)
            return True

    at_once(*(partial(wait_for, partial(count, game)) for game in games * 2))
    assert Career(ada.player).total.scores == {200: 1, 201: 1, 202: 1}
    assert sorted(ada.player.rated_seats.values_list("matches", flat=True)) == [1, 2, 3]
    assert top() == [(1, "Ada", 202), (2, "Bo", 150)]


def test_a_deletion_at_the_same_moment_leaves_no_trace_on_the_boards(transactional_db):
    ada, bo = Person("Ada"), Person("Bo")
    finish(seat_at_table(ada, bo), 220, 180, count=False)
    leaving = ada.player
    at_once(count_all, lambda: accounts.delete_player(leaving))
    count_all()
    assert top() == [(1, "Bo", 180)]
    assert not Headcount.objects.filter(value=220).exists()


@pytest.mark.postgres_only
def test_a_game_that_is_locked_is_left_for_the_sweep(transactional_db):
    game = finish(seat_at_table(Person("Ada")), 200, count=False)
    with transaction.atomic(), play.locked(game.id):
        at_once(count_all)
    assert top() == []
    count_all()
    assert top() == [(1, "Ada", 200)]


def test_a_task_lost_with_the_broker_is_made_up_by_a_served_site(start_site, monkeypatch):
    def broker_away(*args, **options):
        raise OperationalError("away")

    monkeypatch.setattr("celery.canvas.Signature.apply_async", broker_away)
    finish(seat_at_table(Person("Ada")), 200, count=False)
    assert top() == []
    start_site()
    assert wait_for(top, seconds=60) == [(1, "Ada", 200)]
    assert not counting.COUNTING.waiting().exists()


@pytest.mark.parametrize(
    ("mode", "reason"),
    [(Mode.LOCAL, "one_device"), (Mode.DAILY, "shared_dice"), (Mode.ARCHIVE, "shared_dice")],
)
def test_some_kinds_of_game_make_no_high_score(members, mode, reason):
    results.really_play(*members[:1] * (2 if mode == Mode.LOCAL else 1), mode=mode)
    assert Result.objects.get().unranked == reason
    assert top() == []


def test_an_assisted_game_makes_no_high_score_or_achievement(members):
    game = seat_at_table(members[0])
    Seat.objects.update(assisted=True)
    finish(game, 310)
    assert top() == []
    assert Career(members[0].player).total.scores == {310: 1}
    assert not Career(members[0].player).total.feats


def test_a_turn_played_by_a_bot_rules_out_only_that_seat(members):
    game = seat_at_table(*members[:2])
    late = game.state.turn.seat
    with play.locked(game.pk) as locked:
        apply_move(locked, Timeout(late))
    play_out(game)
    count_all()
    assert [name for _, name, _ in top()] == [game.seating[1 - late].name]
    assert Result.objects.get(player=game.seating[late].player).unranked == "stand_in"
    assert all(results.rating_of(member) for member in members[:2])


def test_giving_up_is_a_loss_with_no_score(members):
    ada = members[0]
    ada.post(ada.start("bots", level="hard"), "give-up")
    count_all()
    career = Career(ada.player)
    assert +career.total.counts == {"games": 1, "given_up": 1, "contests": 1}
    assert career.against_bots() == {"hard": (0, 0, 1)}
    assert top() == []


def test_a_table_that_never_started_has_no_result(members):
    ada = members[0]
    ada.post(ada.start("online"), "give-up")
    count_all()
    assert Game.objects.get().is_over
    assert not Result.objects.exists()


def test_a_game_deleted_before_its_count_leaves_nothing_pending(members):
    finish(seat_at_table(members[0]), 200, count=False).delete()
    count_all()
    assert not counting.COUNTING.waiting().exists()
