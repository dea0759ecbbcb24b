from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from yatzy.rules import RULES, Rules
from yatzy.simulation import seeded_secrets
from yatzy.trials.calibration import TENTHS, Cell, Forecast, cells, forecasts, stages_of

FEWEST_POSITIONS = 200


class Command(BaseCommand):
    help = "Play games for two, and print how much more often a chance came true than it said."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("rules", type=str.lower, choices=RULES)
        parser.add_argument("--games", type=int, default=20000, metavar="N", help="default: 20000")
        parser.add_argument("--seed", type=int, default=0, help="picks the dice; default: 0")

    def handle(self, *args: Any, **options: Any) -> None:
        rules, games = RULES[options["rules"]], options["games"]
        if games < 2:
            raise CommandError("A standard error needs --games of 2 or more.")
        secrets = tqdm(
            seeded_secrets(games, options["seed"]), total=games, unit=" games", disable=None
        )
        self.stdout.write(f"{rules.name}, {games} games: won less given, in points")
        for row in table(rules, (forecasts(rules, secret) for secret in secrets)):
            self.stdout.write(f"| {' | '.join(row)} |")


def table(rules: Rules, games: Iterable[list[Forecast]]) -> Iterator[list[str]]:
    found, tenths = cells(games), range(TENTHS // 2, TENTHS)
    yield ["Turns", *(f"{10 * tenth} to {10 * tenth + 10}%" for tenth in tenths)]
    stages = [
        (at, f"{turns.start + 1} to {turns.stop}") for at, turns in enumerate(stages_of(rules))
    ]
    for stage, name in [*stages, (None, "All")]:
        yield [name, *(_gap(found.get((stage, tenth))) for tenth in tenths)]


def _gap(cell: Cell | None) -> str:
    if cell is None or cell.positions < FEWEST_POSITIONS:
        return "too few"
    return f"{100 * (cell.won - cell.given):+.1f} ± {100 * cell.standard_error:.1f}"
