"""CPU time of reviewing a game with opponents, beside a release that has no chance to win.

Run it as `python -m benchmarks.reviews_winning` in a Git checkout. Both versions run at once, on
the same games, each with a SQLite file of its own.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

BASELINE = "d366d3d"
ROOT = Path(__file__).resolve().parent.parent


def measure(tables: list[str], games: int) -> None:
    """Prints each table's median task and page. It imports whichever version is on the path."""
    import django
    from django.core.management import call_command

    django.setup()
    call_command("migrate", verbosity=0)
    call_command("collectstatic", interactive=False, verbosity=0)

    from django.test import Client

    from accounts.models import Player
    from benchmarks.reviews_speed import milliseconds
    from games.models import Mode
    from games.services import creation, play
    from reviews.services import REVIEWING
    from yatzy import bots
    from yatzy.moves import move_for
    from yatzy.rules import RULES
    from yatzy.simulation import seeded_secrets

    player, client = Player.objects.create(guest_key="benchmark"), Client()

    def fetch(url: str) -> None:
        assert client.get(url, headers={"Host": "localhost"}).status_code == 200

    for table in tables:
        key, count = table.split(":")
        rows = []
        for secret in seeded_secrets(games):
            seats = [creation.person(player), *creation.bots(int(count) - 1, "hard")]
            game = creation.create_game(
                rules=RULES[key], mode=Mode.BOTS, seats=seats, secret=secret.hex()
            )
            with play.locked(game.id) as game:
                while not game.is_over:
                    choice = bots.choose("hard", game.state.position)
                    play.apply_move(game, move_for(game.state, choice))
            task = milliseconds(partial(REVIEWING.do_now, game.id))
            rows.append((task, milliseconds(partial(fetch, f"/games/{game.id}/review/"))))
        print(json.dumps([median(column) for column in zip(*rows, strict=True)]), flush=True)


def start(code: Path, data: Path) -> subprocess.Popen[str]:
    data.mkdir()
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "yatzy_site.settings",
        "PYTHONPATH": str(code),
        "YATZY_DATA_DIR": str(data),
    }
    for name in ("DATABASE_URL", "REDIS_URL"):
        environment.pop(name, None)
    command = [sys.executable, "-P", str(Path(__file__).resolve()), *sys.argv[1:], "--measure"]
    return subprocess.Popen(command, cwd=code, env=environment, stdout=subprocess.PIPE, text=True)


def compare(tables: list[str], baseline: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        former = folder / "former"
        former.mkdir()
        archive = subprocess.check_output(["git", "archive", baseline], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", former], input=archive, check=True)
        print(f"{'Median CPU ms':24}{'task':>8}{'now':>8}{'ratio':>8}{'page':>8}{'now':>8}")
        with start(former, folder / "then") as then, start(ROOT, folder / "now") as now:
            for table, *lines in zip(tables, then.stdout or (), now.stdout or (), strict=True):
                (task, page), (new_task, new_page) = map(json.loads, lines)
                tasks = f"{task:8.0f}{new_task:8.0f}{new_task / task:8.2f}"
                print(f"{table:24}{tasks}{page:8.0f}{new_page:8.0f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    default = ["classic:2", "scandinavian:2", "maxi:2", "classic:4"]
    parser.add_argument("tables", nargs="*", default=default, help="each as sheet:seats")
    parser.add_argument("--games", type=int, default=11)
    parser.add_argument("--baseline", default=BASELINE, help="a Git revision")
    parser.add_argument("--measure", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.measure:
        measure(options.tables, options.games)
    else:
        compare(options.tables, options.baseline)


if __name__ == "__main__":
    main()
