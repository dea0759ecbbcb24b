from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from leaderboards import perfect_play
from yatzy.rules import RULES
from yatzy.simulation import seeded_secrets


class Command(BaseCommand):
    help = "Let Hard play alone, and save its mean in each box for profiles to compare with."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("rules", type=str.lower, choices=RULES)
        parser.add_argument("--games", type=int, default=2000, metavar="N", help="default: 2000")
        parser.add_argument(
            "--output",
            type=Path,
            default=perfect_play.FOLDER,
            metavar="FOLDER",
            help="default: where the site reads them",
        )

    def handle(self, *args: Any, rules: str, games: int, output: Path, **options: Any) -> None:
        if games < 2:
            raise CommandError("A standard error needs --games of 2 or more.")
        secrets = tqdm(seeded_secrets(games), total=games, unit=" games", disable=None)
        measurement = perfect_play.measure(RULES[rules], secrets)
        try:
            path = perfect_play.save(RULES[rules], measurement, output)
        except OSError as error:
            raise CommandError(f"The means can't be saved: {error}") from error
        self.stdout.write(f"Mean total {measurement['total']} in {games} games. Saved to {path}")
