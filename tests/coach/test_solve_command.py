"""`manage.py solve`, and how the site finds and checks the tables that it writes."""

import shutil
import sys
from io import StringIO

import pytest
from django.core import checks
from django.core.management import CommandError, call_command

from coach import solver_tables
from coach.management.commands import solve as solve_command
from yatzy.house import with_house
from yatzy.rules import CLASSIC, FORCED_CLASSIC
from yatzy.solver import has_table, shelf, table_mean, use_tables_in
from yatzy.solver.shelf import SHIPPED, table_for
from yatzy.solver.storage import read_table, table_path


@pytest.fixture
def tables_dir(settings, tmp_path):
    settings.TABLES_DIR = tmp_path
    solver_tables.connect()
    yield tmp_path
    use_tables_in(None)


def solve(*arguments):
    output = StringIO()
    call_command("solve", "forced-classic", *arguments, stdout=output)
    return output.getvalue()


def solved_in(directory):
    return read_table(FORCED_CLASSIC, table_path(directory, FORCED_CLASSIC))


def table_problems():
    return [problem for problem in checks.run_checks() if str(problem.id).startswith("coach.")]


def test_it_writes_to_the_data_folder_and_says_how_to_use_it(settings, tmp_path, capsys):
    settings.DATA_DIR, settings.TABLES_DIR = tmp_path, None
    output = solve()
    assert "averages 149.6468" in output
    assert f"YATZY_TABLES_DIR={tmp_path / 'tables'}" in output
    assert "Solving: 100%" in capsys.readouterr().err
    assert solved_in(tmp_path / "tables").exact


def test_the_site_uses_a_table_solved_into_its_directory(tables_dir):
    solve("--compact")
    assert table_problems() == []
    assert not table_for(FORCED_CLASSIC).exact
    assert table_mean(table_for(FORCED_CLASSIC)) == pytest.approx(149.6468, abs=0.01)
    assert table_for(CLASSIC).exact


@pytest.mark.parametrize(("limit", "exact"), [(12_000_000, True), (100, False)])
def test_shipping_compresses_only_a_table_that_is_too_large(monkeypatch, tmp_path, limit, exact):
    monkeypatch.setattr(solve_command, "SHIPPED", tmp_path)
    monkeypatch.setattr(solve_command, "MOST_SHIPPED_BYTES", limit)
    solve("--ship")
    assert solved_in(tmp_path).exact == exact


def test_it_leaves_the_shipped_tables_alone_unless_told(monkeypatch, tmp_path):
    monkeypatch.setattr(solve_command, "SHIPPED", tmp_path)
    with pytest.raises(CommandError, match="use --ship"):
        solve(f"--out={tmp_path}")
    assert not list(tmp_path.iterdir())


def test_without_numba_it_solves_and_says_what_would_be_faster(monkeypatch, tmp_path, capsys):
    monkeypatch.setitem(sys.modules, "numba", None)
    monkeypatch.setitem(sys.modules, "yatzy.solver.builder.with_numba", None)
    assert "averages 149.6468" in solve(f"--out={tmp_path}")
    assert "pip install numba" in capsys.readouterr().err


def test_bad_options_are_refused_before_solving(tmp_path, capsys):
    (tmp_path / "file").touch()
    with pytest.raises(CommandError, match="Can't write"):
        solve(f"--out={tmp_path / 'file'}")
    with pytest.raises(CommandError, match="1 or more"):
        solve("--threads=0")
    assert "Solving" not in capsys.readouterr().err


def test_a_directory_without_tables_is_reported(tables_dir):
    (problem,) = table_problems()
    assert f"{tables_dir}, but the solver table is missing" in problem.msg
    assert "unset YATZY_TABLES_DIR" in problem.hint


def test_a_damaged_table_is_reported_and_its_hint_mends_it(tables_dir):
    path = table_path(tables_dir, FORCED_CLASSIC)
    path.write_bytes(table_path(SHIPPED, FORCED_CLASSIC).read_bytes()[:-1])
    (problem,) = table_problems()
    assert f"{path} is damaged" in problem.msg
    assert "manage.py solve forced-classic`" in problem.hint
    solve()
    assert table_problems() == []


def test_a_table_for_other_rules_is_reported(tables_dir):
    shutil.copy(table_path(SHIPPED, CLASSIC), tables_dir / "maxi.table")
    (problem,) = table_problems()
    assert "maxi.table was made for other rules (classic)" in problem.msg


def test_a_missing_shipped_table_is_reported(tables_dir, monkeypatch):
    package = shutil.copytree(SHIPPED, tables_dir / "package", ignore=lambda *_: ["maxi.table"])
    shutil.copy(table_path(SHIPPED, CLASSIC), tables_dir)
    for module in (shelf, solver_tables):
        monkeypatch.setattr(module, "SHIPPED", package)
    (problem,) = table_problems()
    assert f"{package / 'maxi.table'} is missing" in problem.msg
    assert "solve maxi --ship" in problem.hint


def test_house_rules_are_solved_beside_their_sheet_and_found_by_fingerprint(tables_dir):
    rules = with_house(FORCED_CLASSIC, "bonus:0")
    assert not has_table(rules)
    solve("--house", "bonus:0,bonus_at:7")
    assert [path.name for path in tables_dir.iterdir()] == [f"{rules.fingerprint}.table"]
    assert has_table(rules)
    assert table_problems() == []
    assert table_mean(table_for(rules)) < table_mean(table_for(FORCED_CLASSIC))
    with pytest.raises(CommandError, match='"bonus" takes 0–200'):
        solve("--house", "bonus:x")
