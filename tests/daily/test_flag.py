"""A small seeded form of benchmarks/daily_flag.py, and the flag's way to the admin."""

import pytest

from benchmarks.daily_flag import HONEST, peek, trial
from games.services import play
from games.services.play import apply_move
from rounds.peeking import Evidence
from rounds.services import ASSESSING
from tests.daily.support import begin, board, finish, fix_dice
from yatzy.dice import dice_from
from yatzy.moves import move_for
from yatzy.rules import CLASSIC


@pytest.mark.parametrize("level", HONEST)
def test_honest_bots_are_hardly_ever_flagged(level):
    assert trial(CLASSIC, HONEST[level], games=15, seed=2).flagged == 0


def test_a_bot_that_peeks_is_flagged():
    assert trial(CLASSIC, peek, games=3, seed=2).flagged == 3


def test_one_stroke_of_luck_is_no_evidence():
    assert not Evidence((90, 2, 2, -1)).is_suspicious
    assert not Evidence((40, 40)).is_suspicious
    assert Evidence((9, 8, 7, -1)).is_suspicious


def test_a_flag_is_shown_to_editors_and_changes_nothing(asa, jorg, editor):
    fix_dice()
    finish(asa, "medium")
    with play.locked(begin(jorg).pk) as game:
        while not game.is_over:
            choice = peek(game.state, dice_from(bytes.fromhex(game.secret)))
            apply_move(game, move_for(game.state, choice))
    ASSESSING.do_all_now()

    listed = editor.client.get("/admin/daily/attempt/", {"kind": "flagged"})
    (attempt,) = listed.context["cl"].result_list
    assert attempt.name == "Jörg"
    page = editor.client.get(f"/admin/daily/attempt/{attempt.pk}/change/")
    assert "Poor choices kept paying off." in page.text
    assert board(jorg) == [(1, "Jörg"), (2, "Åsa")]
