import pytest

from daily.models import Attempt
from daily.selectors import Streak, streak_of
from tests.daily.support import (
    FRIDAY,
    MONDAY,
    THURSDAY,
    TUESDAY,
    WEDNESDAY,
    begin,
    day_page,
    finish,
)
from tests.support.tables import play_out

pytestmark = pytest.mark.postgres_too


def test_mon_tue_wed_is_three_and_then_fri_is_one_with_a_best_of_three(asa, clock):
    for day in (MONDAY, TUESDAY, WEDNESDAY):
        clock(day)
        finish(asa)
    page = day_page(asa)
    assert page.context["streak"] == Streak(current=3, best=3)
    assert "🔥 3 days in a row" in page.context["result"].share_text

    clock(THURSDAY, "23:59")
    assert streak_of(asa.player) == Streak(current=3, best=3)
    clock(FRIDAY, "00:01")
    assert streak_of(asa.player) == Streak(current=0, best=3)
    finish(asa)
    assert day_page(asa).context["streak"] == Streak(current=1, best=3)


def test_a_streak_lives_while_yesterdays_attempt_can_be_finished(asa, clock):
    finish(asa)
    clock(TUESDAY, "23:50")
    begin(asa)
    clock(WEDNESDAY, "00:30")
    assert streak_of(asa.player) == Streak(1, 1)
    clock(WEDNESDAY, "01:00")
    assert streak_of(asa.player) == Streak(0, 1)


def test_neither_giving_up_nor_playing_a_past_day_extends_a_streak(asa, clock):
    asa.post(begin(asa), "give-up")
    clock(TUESDAY)
    play_out(begin(asa, f"/daily/{MONDAY}/play/"))
    finish(asa)
    assert streak_of(asa.player) == Streak(1, 1)
    assert Attempt.objects.count() == 2


def test_each_days_share_text_has_that_days_streak(asa, clock):
    for day in (MONDAY, TUESDAY, WEDNESDAY):
        clock(day)
        finish(asa)
    assert "🔥 2 days in a row" in day_page(asa, TUESDAY).context["result"].share_text
    assert "🔥" not in day_page(asa, MONDAY).context["result"].share_text
