from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from yatzy.bots import LEVELS
from yatzy.rules import RULES
from yatzy.simulation import Estimate, solo_totals


class Command(BaseCommand):
    help = "Let a bot play alone, and print its mean score with the standard error."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("rules", type=str.lower, choices=RULES)
        parser.add_argument("level", type=str.lower, choices=LEVELS)
        parser.add_argument("--games", type=int, default=1000, metavar="N", help="default: 1000")
        parser.add_argument("--seed", type=int, default=0, help="picks the dice; default: 0")

    def handle(self, *args: Any, **options: Any) -> None:
        rules, level, games = RULES[options["rules"]], options["level"], options["games"]
        if games < 2:
            raise CommandError("A standard error needs --games of 2 or more.")
        totals = solo_totals(rules, level, games, options["seed"])
        mean, error = Estimate.of(tqdm(totals, total=games, unit=" games", disable=None))
        self.stdout.write(
            f"{rules.name}, {level}: mean {mean:.2f}, standard error {error:.2f}, {games} games"
        )
