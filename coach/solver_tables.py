"""Points the solver at the operator's tables, and checks every table at start."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.core import checks

from yatzy.rules import RULES, Rules
from yatzy.solver import TableError
from yatzy.solver.shelf import SHIPPED, Folders, table_for, use_folders
from yatzy.solver.storage import table_path

_BY_FINGERPRINT = "[0-9a-f]" * 64 + ".table"


def connect() -> None:
    use_folders(Folders(settings.TABLES_DIR, settings.SOLVED_DIR))
    checks.register(check_tables)


def check_tables(**kwargs: Any) -> list[checks.CheckMessage]:
    problems = [_check_directory(settings.TABLES_DIR), *map(_check_table, RULES.values())]
    return [problem for problem in problems if problem]


def _check_directory(directory: Path | None) -> checks.Error | None:
    if directory is None:
        return None
    paths = [table_path(directory, rules) for rules in RULES.values()]
    if any(path.exists() for path in paths) or any(directory.glob(_BY_FINGERPRINT)):
        return None
    return checks.Error(
        f"YATZY_TABLES_DIR is {directory}, but the solver table is missing there: "
        f"found none of {', '.join(path.name for path in paths)}.",
        hint="Build one with `manage.py solve RULES`, or unset YATZY_TABLES_DIR.",
        id="coach.E001",
    )


def _check_table(rules: Rules) -> checks.Error | None:
    try:
        table_for(rules)
    except TableError as error:
        if error.path.parent == SHIPPED:
            fix = f"Install the site again, or run `manage.py solve {rules.key} --ship`."
        else:
            fix = f"Run `manage.py solve {rules.key}`, or delete the file to use the shipped one."
        return checks.Error(str(error), hint=fix, id="coach.E002")
    return None
