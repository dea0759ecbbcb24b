"""The folder of tables that a site solves unasked. Any of them may be deleted at any time.

A table's modification time is its last use. Only the holder of `lock_in` may write.
"""

from collections.abc import Iterable
from pathlib import Path

from yatzy.rules import Rules
from yatzy.solver.builder.solve import solve, value_count
from yatzy.solver.storage import table_path, write_table

MOST_VALUES = 20_000_000


def is_small_enough(rules: Rules) -> bool:
    return value_count(rules) <= MOST_VALUES


def lock_in(folder: Path) -> Path:
    return folder / "lock"


def solve_into(folder: Path, rules: Rules, most_bytes: int, needed: Iterable[Rules] = ()) -> None:
    """The new table and those of `needed` stay, even if they alone are over `most_bytes`."""
    for leftover in (*folder.glob("*.part"), *folder.glob("*.progress")):
        leftover.unlink()
    count, solved = value_count(rules), 0
    with _progress_path(folder, rules).open("wb", buffering=0) as progress:

        def note(more: int) -> None:
            nonlocal solved
            solved += more
            # The file's length is the percentage, so a reader never sees half a number.
            progress.write(b"." * (solved * 100 // count - progress.tell()))

        try:
            write_table(solve(rules, threads=1, progress=note), table_path(folder, rules))
        finally:
            _progress_path(folder, rules).unlink(missing_ok=True)
    _trim(folder, most_bytes, sparing={table_path(folder, kept) for kept in (rules, *needed)})


def percent_solved(folder: Path, rules: Rules) -> int | None:
    """None unless a solve has begun."""
    try:
        return _progress_path(folder, rules).stat().st_size
    except FileNotFoundError:
        return None


def _progress_path(folder: Path, rules: Rules) -> Path:
    return folder / f"{rules.fingerprint}.progress"


def _trim(folder: Path, most_bytes: int, sparing: set[Path]) -> None:
    """Deletes the tables that have gone unused for longest."""
    files = {path: path.stat() for path in folder.glob("*.table")}
    total = sum(file.st_size for file in files.values())
    for path in sorted(files.keys() - sparing, key=lambda path: files[path].st_mtime_ns):
        if total > most_bytes:
            path.unlink(missing_ok=True)
            total -= files[path].st_size
