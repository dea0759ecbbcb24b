import os
from dataclasses import replace

import pytest

from yatzy.house import READY_MADE, rules_of
from yatzy.position import Position
from yatzy.rules import FORCED_CLASSIC
from yatzy.sheet import Sheet
from yatzy.solver import expected_total, on_demand, table_mean
from yatzy.solver.builder.solve import solve
from yatzy.solver.shelf import Shelf
from yatzy.solver.storage import table_path

ROOMY = 10**9
A, B, C = (replace(FORCED_CLASSIC, bonus=bonus) for bonus in (1, 2, 3))


@pytest.fixture(autouse=True)
def _no_compiling(monkeypatch):
    monkeypatch.setattr("yatzy.solver.builder.solve.fastest_library", lambda: "numpy")


def test_a_solved_table_is_found_and_nothing_else_is_left(tmp_path):
    shelf = Shelf(on_demand=tmp_path)
    for leftover in (f"{B.fingerprint}.table.part", f"{B.fingerprint}.progress"):
        (tmp_path / leftover).write_text("from a solve that was killed")
    assert not shelf.has(A)
    on_demand.solve_into(tmp_path, A, ROOMY)
    assert list(tmp_path.iterdir()) == [table_path(tmp_path, A)]
    assert shelf.has(A)
    assert table_mean(shelf.table(A)) == table_mean(solve(A))


def test_progress_rises_to_100_before_there_is_a_table(tmp_path, monkeypatch):
    seen = []

    def watched(rules, threads, progress):
        def note(more):
            progress(more)
            seen.append(on_demand.percent_solved(tmp_path, A))
            assert not Shelf(on_demand=tmp_path).has(A)

        return solve(rules, threads, note)

    monkeypatch.setattr(on_demand, "solve", watched)
    on_demand.solve_into(tmp_path, A, ROOMY)
    assert seen == sorted(seen)
    assert seen[-1] == 100
    assert len(set(seen)) > 5
    assert on_demand.percent_solved(tmp_path, A) is None


def test_the_longest_unused_table_makes_room_even_if_it_is_open(tmp_path):
    shelf = Shelf(on_demand=tmp_path)
    for age, rules in enumerate([A, B]):
        on_demand.solve_into(tmp_path, rules, ROOMY)
        assert shelf.has(rules)
        os.utime(table_path(tmp_path, rules), (age, age))
    assert shelf.has(A)
    cap = table_path(tmp_path, A).stat().st_size * 5 // 2
    on_demand.solve_into(tmp_path, C, cap)
    assert [shelf.has(rules) for rules in (A, B, C)] == [True, False, True]
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= cap

    on_demand.solve_into(tmp_path, B, 1)
    assert [shelf.has(rules) for rules in (A, B, C)] == [False, True, False]


def test_a_damaged_table_counts_as_none(tmp_path):
    on_demand.solve_into(tmp_path, A, ROOMY)
    path = table_path(tmp_path, A)
    path.write_bytes(path.read_bytes()[:-1])
    assert not Shelf(on_demand=tmp_path).has(A)


@pytest.mark.parametrize("ready", READY_MADE, ids=lambda ready: ready.key)
def test_ready_made_rules_are_shipped_or_small_enough(ready):
    assert Shelf().has(ready.rules) or on_demand.is_small_enough(ready.rules)


def test_the_shipped_maxi_with_a_lower_bonus_agrees_with_an_exact_solve():
    """With its other bottom boxes crossed out, it is quick to solve."""
    rules = rules_of("maxi", "bonus:50,bonus_at:75")
    short = replace(rules, boxes=(*rules.boxes[:6], rules.yatzy_box))
    crossed_out = {box.key: 0 for box in rules.boxes if box not in short.boxes}
    shipped = expected_total(Position(Sheet.of(rules, crossed_out), (), 3), Shelf().table(rules))
    assert table_mean(solve(short)) == pytest.approx(shipped, abs=0.15)
