"""A sprint or a twist counts in the league and for streaks, and not where scores are compared."""

import pytest

from core.solving import SOLVING
from daily.plans import Plan
from daily.scheduling import schedule
from daily.services import start_trial
from leaderboards import boards, league, recent
from leaderboards.honours import honours_of
from leaderboards.models import Standing
from leaderboards.seasons import Season
from leaderboards.services import counting
from reviews.models import ReviewedSeat
from reviews.selectors import progress_of
from tests.daily.conftest import clock  # noqa: F401
from tests.daily.support import MONDAY, TUESDAY, finish
from tests.daily.test_special_days import SPRINT, TWIST
from tests.reviews.games import review_for
from tests.support.people import Person
from tests.support.results import count_all
from tests.support.tables import play_out


@pytest.mark.parametrize("setup", [SPRINT, TWIST], ids=["sprint", "twist"])
def test_special_days_and_their_trials_stay_out_of_standard_figures(db, clock, monkeypatch, setup):  # noqa: F811
    monkeypatch.setattr(recent, "RECENT_GAMES", 1)
    clock(MONDAY)
    ada = Person("Ada")
    schedule(dates=[MONDAY, TUESDAY], plan=Plan(setup))
    SOLVING.do_all_now()
    games = [finish(ada, "hard"), play_out(start_trial(player=ada.player, setup=setup), "hard")]
    clock(TUESDAY)
    games.append(finish(ada, "hard"))
    for game in games:
        review_for(game)
    assert ReviewedSeat.objects.count() == 3

    for count in (count_all, counting.rebuild):
        count()
        assert ada.player.results.count() == 3
        on_boards = set(Standing.objects.values_list("board", "value"))
        assert {(board.startswith(boards.STREAKS), value) for board, value in on_boards} == {
            (True, 2)
        }
        assert not ada.player.tallies.filter(variant="").exists()
        assert not any(tally.figures.get("feats") for tally in ada.player.tallies.all())
        assert [honour.key for honour in honours_of(ada.player) if honour.is_earned] == ["daily"]
        progress = progress_of(ada.player, is_own=True)
        assert (progress.accuracies, progress.luck_games) == ([], 0)
        [(_, line)] = league.table_of(Season.of("week", MONDAY))
        assert line.points == 100
