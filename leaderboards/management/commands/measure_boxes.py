import json
from pathlib import Path
from statistics import fmean
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from leaderboards.figures import BOX_MEANS
from yatzy.rules import RULES
from yatzy.simulation import Estimate, bot_game, seeded_secrets


class Command(BaseCommand):
    help = "Let Hard play alone, and save its mean in each box for profiles to compare with."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("rules", type=str.lower, choices=RULES)
        parser.add_argument("--games", type=int, default=2000, metavar="N", help="default: 2000")
        parser.add_argument(
            "--output",
            type=Path,
            default=BOX_MEANS,
            metavar="FOLDER",
            help="default: where the site reads them",
        )

    def handle(self, *args: Any, rules: str, games: int, output: Path, **options: Any) -> None:
        if games < 2:
            raise CommandError("A standard error needs --games of 2 or more.")
        secrets = tqdm(seeded_secrets(games), total=games, unit=" games", disable=None)
        sheets = [bot_game(RULES[rules], ["hard"], secret).seats[0].sheet for secret in secrets]
        total, error = (round(figure, 2) for figure in Estimate.of(sheet.total for sheet in sheets))
        boxes = {
            key: round(fmean(sheet.filled[key] for sheet in sheets), 2)
            for key in RULES[rules].box_index
        }
        measurement = {"games": games, "total": total, "standard_error": error, "boxes": boxes}
        path = output / f"{rules}.json"
        try:
            output.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(measurement, indent=2) + "\n")
        except OSError as problem:
            raise CommandError(f"The means can't be saved: {problem}") from problem
        self.stdout.write(f"Mean total {total} in {games} games. Saved to {path}")
