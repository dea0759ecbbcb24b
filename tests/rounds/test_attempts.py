"""A round that is no Daily: everything here must work with no day above it."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.services import merge
from daily.selectors import Streak, streak_of
from games.models import Game, Round, Status
from rounds import services
from rounds.models import Attempt, PlaysAs
from tests.daily.support import editor_named
from tests.support.people import Person
from tests.support.races import at_once, interleave
from tests.support.tables import play_out, stored
from yatzy.rules import CLASSIC, MAXI
from yatzy.setup import setup_for

pytestmark = pytest.mark.postgres_too


def open_round(rules=CLASSIC, opening=None):
    setup = setup_for("daily", rules, opening)
    return Round.objects.create(setup=setup, closes_at=timezone.now() + timedelta(hours=1))


def player_of(person):
    person.start()
    return person.player


def start(round, person):
    return services.start_attempt(round=round, player=player_of(person), mode="daily")


def move_close(round, minutes):
    Round.objects.filter(pk=round.pk).update(closes_at=timezone.now() + timedelta(minutes=minutes))


def test_attempts_are_played_with_the_rounds_setup_and_assessed(ada):
    round = open_round(opening={"ones": 3, "sixes": 24})
    game = play_out(start(round, ada), "hard")
    assert (game.setup, game.secret) == (round.setup, round.secret)
    services.ASSESSING.do_all_now()
    attempt = Attempt.objects.get()
    assert attempt.total == attempt.round.perfect_total == game.seating[0].total
    assert len(attempt.turn_losses) == 11


def test_rules_too_large_to_solve_have_a_score_but_no_assessment(ada):
    play_out(start(open_round(replace(MAXI, bonus=51)), ada))
    services.ASSESSING.do_all_now()
    attempt = Attempt.objects.get()
    assert attempt.is_finished
    assert (attempt.turn_losses, attempt.round.perfect_total) == ([], None)


def test_the_stored_close_decides_also_when_it_is_moved(ada, bo):
    round = open_round()
    game = start(round, ada)
    move_close(round, 600)
    services.end_overdue_attempts()
    assert (ada.post(game, "roll").status_code, bo.page(game).status_code) == (302, 403)

    move_close(round, 0)
    assert (ada.post(game, "roll").status_code, bo.page(game).status_code) == (400, 200)
    assert start(round, bo) is None
    services.end_overdue_attempts()
    assert (stored(game).status, Attempt.objects.get().is_cut_off) == (Status.ABANDONED, True)
    assert bo.record(game)["secret"] == round.secret


def test_an_open_rounds_dice_are_played_only_in_an_attempt(ada):
    round, setup = open_round(), setup_for("archive", CLASSIC)
    with pytest.raises(ValueError, match="open round"):
        services.start_after_close(round=round, player=player_of(ada), mode="archive", setup=setup)


def test_a_game_after_the_close_is_never_the_attempt_that_it_cut_off(ada):
    round, setup = open_round(), setup_for("archive", CLASSIC)
    cut_off = start(round, ada)
    move_close(round, 0)
    round.refresh_from_db()
    game = services.start_after_close(round=round, player=ada.player, mode="archive", setup=setup)
    services.end_overdue_attempts()
    assert game != cut_off
    assert ada.post(game, "roll").status_code == 302


def test_the_daily_knows_nothing_of_it(db):
    asa, editor = Person("Åsa"), editor_named("edda")
    game = play_out(start(open_round(), asa))
    assert streak_of(asa.player) == Streak()
    assert "/daily/2" not in asa.page(game).text
    assert not editor.client.get("/admin/daily/attempt/").context["cl"].result_list
    assert editor.client.get(f"/admin/daily/attempt/{game.attempt.pk}/change/").status_code == 404


@pytest.mark.postgres_only
def test_a_setup_cannot_change_under_the_first_attempt(transactional_db):
    round, player, changed = open_round(), player_of(Person()), []

    @contextmanager
    def starting():
        with transaction.atomic():
            yield services.start_attempt(round=round, player=player, mode="daily")

    def change():
        changed.append(services.change_setup(round, setup_for("daily", MAXI)))

    interleave(starting(), change, lambda _game: None)
    assert changed == [False]
    assert Game.objects.get(round=round).rules == Round.objects.get().setup.rules == CLASSIC


def test_a_merge_beside_a_start_leaves_one_attempt(transactional_db):
    round, guest, member = open_round(), Person(), player_of(Person("Åsa"))
    guest.post(start(round, guest), "roll")
    leaving = guest.player
    at_once(
        lambda: merge(guest=leaving, member=member),
        lambda: services.start_attempt(round=round, player=member, mode="daily"),
    )
    assert member.attempts.exclude(plays_as=PlaysAs.SPARE).count() == 1
