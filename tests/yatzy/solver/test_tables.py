import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import yatzy
from yatzy.house import with_house
from yatzy.rules import CLASSIC, FORCED_CLASSIC, MAXI, RULES
from yatzy.solver import TableError, storage, table_mean
from yatzy.solver.shelf import SHIPPED, Shelf
from yatzy.solver.storage import read_table, table_path, write_table

ADVISE_ON_EVERY_SHEET = """
import sys
from yatzy.rules import RULES
from yatzy.simulation import bot_game

for rules in RULES.values():
    bot_game(rules, ["hard"], b"imports")
print(*{name.partition(".")[0] for name in sys.modules})
"""


def shipped(rules):
    return read_table(rules, table_path(SHIPPED, rules))


def flip_bit(content, at):
    changed = bytearray(content)
    changed[at] ^= 1
    return changed


def test_every_sheet_ships_a_table_of_at_most_12_megabytes():
    shipped = [*RULES.values(), with_house(RULES["maxi"], "bonus:50,bonus_at:75")]
    assert set(SHIPPED.iterdir()) == {table_path(SHIPPED, rules) for rules in shipped}
    assert max(path.stat().st_size for path in SHIPPED.iterdir()) <= 12_000_000


@pytest.mark.parametrize("rules", [CLASSIC, MAXI], ids=["exact", "compact"])
def test_a_table_is_written_as_it_was_read(rules, tmp_path):
    write_table(shipped(rules), tmp_path / "copy")
    assert (tmp_path / "copy").read_bytes() == table_path(SHIPPED, rules).read_bytes()
    assert [path.name for path in tmp_path.iterdir()] == ["copy"]


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda content: b"", id="empty"),
        pytest.param(lambda content: content[:10], id="cut in the prefix"),
        pytest.param(lambda content: content[:-100], id="cut in the values"),
        pytest.param(lambda content: content + b"\n", id="longer"),
        pytest.param(lambda content: b"<html>Not found</html>", id="another kind of file"),
        pytest.param(lambda content: flip_bit(content, 13), id="header's length"),
        pytest.param(lambda content: flip_bit(content, 40), id="header"),
        pytest.param(lambda content: flip_bit(content, -500), id="one value"),
    ],
)
def test_a_damaged_table_is_named(damage, tmp_path):
    path = tmp_path / "classic.table"
    path.write_bytes(damage(table_path(SHIPPED, CLASSIC).read_bytes()))
    with pytest.raises(TableError, match=f"{re.escape(str(path))} is damaged"):
        read_table(CLASSIC, path)


def test_a_missing_or_unreadable_table_is_named(tmp_path):
    with pytest.raises(TableError, match=r"classic\.table is missing"):
        read_table(CLASSIC, tmp_path / "classic.table")
    with pytest.raises(TableError, match="can't be read"):
        read_table(CLASSIC, tmp_path)


@pytest.mark.parametrize(
    "rules",
    [
        FORCED_CLASSIC,
        replace(CLASSIC, bonus=36),
        replace(CLASSIC, extra_yatzy_bonus=50),
        replace(CLASSIC, boxes=(*CLASSIC.boxes[:-1], replace(CLASSIC.boxes[-1], pays=20))),
    ],
)
def test_a_table_for_other_rules_is_refused(rules):
    with pytest.raises(TableError, match=r"made for other rules \(.*classic\)"):
        read_table(rules, table_path(SHIPPED, CLASSIC))


def test_renaming_a_sheet_keeps_its_table():
    renamed = read_table(replace(CLASSIC, name="Boxed"), table_path(SHIPPED, CLASSIC))
    assert table_mean(renamed) == table_mean(shipped(CLASSIC))


def test_a_table_in_another_format_is_refused(monkeypatch):
    monkeypatch.setattr(storage, "FORMAT", storage.FORMAT + 1)
    with pytest.raises(TableError, match="another version"):
        shipped(CLASSIC)


def test_the_operators_table_comes_first_and_is_opened_when_needed(tmp_path):
    shelf, original = Shelf(tmp_path), shipped(FORCED_CLASSIC)
    doubled = replace(original, arrays={name: 2 * data for name, data in original.arrays.items()})
    write_table(doubled, table_path(tmp_path, FORCED_CLASSIC))
    assert table_mean(shelf.table(FORCED_CLASSIC)) == pytest.approx(2 * table_mean(original))
    assert table_mean(shelf.table(CLASSIC)) == table_mean(shipped(CLASSIC))
    assert shelf.table(CLASSIC) is shelf.table(CLASSIC)


def test_playing_imports_numpy_but_not_numba_or_django():
    command = [sys.executable, "-c", ADVISE_ON_EVERY_SHEET]
    root = Path(yatzy.__file__).parent.parent
    imported = set(subprocess.check_output(command, cwd=root, text=True).split())
    assert "numpy" in imported
    assert not imported & {"numba", "llvmlite", "django", "tqdm"}


def test_rules_find_the_table_of_any_sheet_that_they_play_like():
    shelf = Shelf()
    for rules in (
        with_house(CLASSIC, "order:forced,bonus_at:42"),
        replace(FORCED_CLASSIC, key="x"),
    ):
        assert shelf.has(rules)
        assert shelf.path(rules) == table_path(SHIPPED, FORCED_CLASSIC)
    assert not shelf.has(replace(CLASSIC, bonus=50))


def test_only_so_many_tables_of_changed_rules_stay_open(tmp_path, monkeypatch):
    monkeypatch.setattr("yatzy.solver.shelf.MOST_OPEN_FOR_CHANGED_RULES", 2)
    shelf, changed = Shelf(tmp_path), [replace(FORCED_CLASSIC, bonus=bonus) for bonus in (1, 2, 3)]
    for rules in changed:
        write_table(replace(shipped(FORCED_CLASSIC), rules=rules), table_path(tmp_path, rules))
    own, oldest, *_, newest = map(shelf.table, [FORCED_CLASSIC, *changed])
    assert shelf.table(FORCED_CLASSIC) is own
    assert shelf.table(changed[-1]) is newest
    assert shelf.table(changed[0]) is not oldest
