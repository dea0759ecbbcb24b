from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from yatzy.errors import BadSetup
from yatzy.house import with_house
from yatzy.rules import RULES, Rules
from yatzy.solver import table_mean
from yatzy.solver.builder.compress import compress
from yatzy.solver.builder.solve import fastest_library, solve, value_count
from yatzy.solver.shelf import MOST_SHIPPED_BYTES, SHIPPED
from yatzy.solver.storage import table_path, write_table
from yatzy.solver.table import Table


class Command(BaseCommand):
    help = "Solve a sheet exactly and write its table."
    # This command is the cure for a table that fails the checks.
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("rules", type=str.lower, choices=RULES)
        parser.add_argument("--house", default="", help="house rules, such as bonus:25,yatzy:60")
        place = parser.add_mutually_exclusive_group()
        place.add_argument(
            "--out",
            type=Path,
            metavar="DIR",
            help="default: YATZY_TABLES_DIR, or else tables/ in the data folder",
        )
        place.add_argument(
            "--ship",
            action="store_true",
            help="replace the table in the package, with a compact one if it is too large",
        )
        parser.add_argument("--compact", action="store_true", help="write a compact table")
        parser.add_argument("--threads", type=int, metavar="N", help="default: one for each core")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["threads"] is not None and options["threads"] < 1:
            raise CommandError("--threads must be 1 or more.")
        try:
            rules = with_house(RULES[options["rules"]], options["house"])
        except BadSetup as error:
            raise CommandError(error) from error
        directory = SHIPPED if options["ship"] else _own_directory(options["out"])
        path = table_path(directory, rules)
        try:
            # Fail now, not after minutes of solving.
            directory.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=directory).close()
            write_table(self._build(rules, options), path)
        except OSError as error:
            raise CommandError(f"Can't write {path}: {error.strerror}.") from error
        self.stdout.write(f"Wrote {path} ({path.stat().st_size:,} bytes).")
        if directory not in (SHIPPED, settings.TABLES_DIR):
            self.stdout.write(f"To use it, set YATZY_TABLES_DIR={directory.resolve()}")

    def _build(self, rules: Rules, options: dict[str, Any]) -> Table:
        library = fastest_library()
        if library != "numba":
            self.stderr.write(
                "A large table is solved several times as fast with numba: pip install numba"
            )

        def progress_bar(title: str) -> "tqdm[Any]":
            return tqdm(
                desc=title,
                total=value_count(rules),
                unit=" values",
                unit_scale=True,
                disable=not options["verbosity"],
            )

        with progress_bar("Solving") as bar:
            table = solve(rules, options["threads"], bar.update, library)
        self.stdout.write(f"{rules.name}: perfect play averages {table_mean(table):.4f}.")
        size = sum(block.nbytes for block in table.arrays.values())
        if options["compact"] or (options["ship"] and size > MOST_SHIPPED_BYTES):
            with progress_bar("Compressing") as bar:
                return compress(table, bar.update)
        return table


def _own_directory(asked: Path | None) -> Path:
    directory = Path(asked or settings.TABLES_DIR or settings.DATA_DIR / "tables")
    if directory.resolve() == SHIPPED.resolve():
        raise CommandError(f"{directory} holds the shipped tables. To replace one, use --ship.")
    return directory
