import json
from datetime import timedelta

import pytest
from django.template.loader import render_to_string
from django.utils import timezone

from games.models import Mode
from reviews.ownership import export
from reviews.presenters.progress import present_progress
from reviews.presenters.wording import HABIT_WORDS
from reviews.selectors import progress_of
from tests.daily.support import new_round
from tests.reviews.games import finished, review_for
from tests.reviews.records import bot
from yatzy.moves import Forfeit

pytestmark = pytest.mark.postgres_too


def section(player, is_own=True):
    context = {"progress": present_progress(player, is_own=is_own), "is_own": is_own}
    return render_to_string("reviews/profile_section.html", context).strip()


def test_nothing_is_said_without_a_review(ada):
    assert section(ada.player) == section(None) == ""


def test_accuracy_luck_and_the_costliest_habit(ada, django_assert_num_queries):
    seats = [review_for(finished(ada, seed=seed)).seats[0] for seed in range(3)]
    player = ada.player
    progress = progress_of(player, is_own=True)
    assert progress.accuracies == [seat.accuracy for seat in seats]
    assert progress.luck == pytest.approx(sum(seat.luck for seat in seats))

    mistakes = [mistake for seat in seats for mistake in seat.mistakes]
    worst = max(HABIT_WORDS, key=lambda habit: sum(m.loss for m in mistakes if m.habit is habit))
    with django_assert_num_queries(2):
        html = section(player)
    assert "Accuracy over time" in html
    assert f"<b>{HABIT_WORDS[worst][0]}</b>" in html.split("<li>\n")[1]
    practice, worst_case = (link.split('"')[0] for link in html.split('<a href="')[1:3])
    assert practice == f"/puzzles/next/?theme={worst}"
    assert "Find the best move." in ada.client.get(worst_case).text
    assert "/review/" not in section(player, is_own=False)


def test_help_does_not_flatter_the_accuracy(ada):
    game = finished(ada, levels=("hard",))
    game.seating[0].assisted = True
    review_for(game)
    progress = progress_of(ada.player, is_own=True)
    assert (progress.accuracies, progress.luck_games) == ([], 1)


def test_leaving_after_a_good_start_does_not_either(ada, bo):
    def leave_early(state):
        if state.seats[0].sheet.turns_played == 1 and not state.seats[0].forfeit:
            return Forfeit(0)
        return bot("hard", "easy")(state)

    game = finished(ada, bo, levels=("hard", "easy"), mode=Mode.ONLINE, moves=leave_early)
    assert review_for(game).seats[0].accuracy == 100
    assert progress_of(ada.player, is_own=True).accuracies == []
    assert len(progress_of(bo.player, is_own=True).accuracies) == 1


def test_games_around_one_device_are_left_out(ada):
    review_for(finished(ada, ada, levels=("easy", "easy"), mode=Mode.LOCAL))
    assert section(ada.player) == ""


def test_an_open_daily_is_shown_only_to_its_player_and_is_never_luck(ada, monkeypatch):
    closes_at = timezone.now() + timedelta(hours=1)
    review_for(finished(ada, mode=Mode.DAILY, round=new_round(closes_at)))
    assert "Accuracy" in section(ada.player)
    assert section(ada.player, is_own=False) == ""

    monkeypatch.setattr(timezone, "now", lambda: closes_at)
    assert "Accuracy" in section(ada.player, is_own=False)
    assert "Total luck" not in section(ada.player)


def test_the_figures_follow_the_seat_and_are_exported(ada, bo):
    game = finished(ada)
    [seat] = review_for(game).seats
    game.seats.update(player=bo.player)
    assert export(ada.player) == []
    [row] = json.loads(json.dumps(export(bo.player)))
    assert (row["game"], row["luck"], row["accuracy"]) == (game.pk, seat.luck, seat.accuracy)
