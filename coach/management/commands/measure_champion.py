from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from yatzy.game import MAX_SEATS
from yatzy.rules import RULES
from yatzy.simulation import Estimate, seeded_secrets
from yatzy.trials.duels import deal


class Command(BaseCommand):
    help = "Let Champion play Hard on paired dice, and print its share of the wins."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("rules", type=str.lower, choices=RULES)
        parser.add_argument("--games", type=int, default=4000, metavar="N", help="default: 4000")
        parser.add_argument(
            "--players", type=int, default=2, choices=range(2, MAX_SEATS + 1), help="default: 2"
        )
        parser.add_argument("--seed", type=int, default=0, help="picks the dice; default: 0")

    def handle(self, *args: Any, **options: Any) -> None:
        rules, players = RULES[options["rules"]], options["players"]
        deals = options["games"] // players
        if deals < 2:
            raise CommandError(f"A standard error needs --games of {2 * players} or more.")
        secrets = seeded_secrets(deals, options["seed"])
        shares = [
            deal(rules, players, secret)
            for secret in tqdm(secrets, total=deals, unit=" deals", disable=None)
        ]
        self.stdout.write(f"{rules.name}, Champion and {players - 1} Hard: {deals * players} games")
        for name, samples in zip(("Won", "Without luck"), zip(*shares, strict=True), strict=True):
            mean, error = Estimate.of(100 * sample for sample in samples)
            self.stdout.write(f"{name}: {mean:.2f}%, standard error {error:.2f}")
