"""Why the solver has no answer."""

from pathlib import Path

from yatzy.errors import YatzyError


class ImpossiblePosition(YatzyError):
    """No game can reach this position, so no table holds it."""


class TableError(Exception):
    """A table's file is missing, damaged or made for other rules. This is for the operator."""

    def __init__(self, path: Path, problem: str) -> None:
        super().__init__(f"The solver table {path} {problem}.")
        self.path = path
