import pytest

from puzzles import limits, tasks
from puzzles.models import Puzzle, Stock
from puzzles.services import making
from puzzles.services.making import MAKING
from tests.puzzles.support import answer, stocked
from yatzy.rules import RULES

pytestmark = pytest.mark.postgres_too


@pytest.fixture
def small_batches(db, settings, monkeypatch):
    settings.MAKES_PUZZLES = True
    monkeypatch.setattr(making, "BATCH_PUZZLES", 2)


def test_a_new_site_makes_a_batch_of_each_sheet_and_then_rests(small_batches):
    tasks.order_first_batches()
    MAKING.do_all_now()
    assert set(Puzzle.objects.values_list("rules_key", flat=True)) == set(RULES)
    tasks.order_first_batches()
    assert not MAKING.waiting().exists()


def test_more_are_made_for_a_player_who_runs_short_up_to_the_cap(small_batches, ada, monkeypatch):
    first, second, *_ = stock = stocked()
    Stock.objects.create(rules_key="classic", games=1)
    monkeypatch.setattr(limits, "MOST_PUZZLES", len(stock) + 1)
    answer(ada, first, first.best)
    MAKING.do_all_now()
    assert Puzzle.objects.count() == len(stock) + 1
    answer(ada, second, second.best)
    assert not MAKING.waiting().exists()


def test_none_are_made_when_that_is_turned_off(ada):
    tasks.order_first_batches()
    puzzle = stocked()[0]
    answer(ada, puzzle, puzzle.best)
    assert not MAKING.waiting().exists()
