"""Times the boards, a rank and a profile of 10,000 results, at 100,000 results and at 1,000,000.

python -m benchmarks.leaderboards_scale

It fills a temporary database: SQLite, or with TEST_ON=postgres a private PostgreSQL.
"""

import argparse
import os
import time
from collections.abc import Callable
from statistics import median

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402

from accounts.models import Player  # noqa: E402
from benchmarks import leaderboards_filler as filler  # noqa: E402
from leaderboards import selectors  # noqa: E402
from leaderboards.models import Result, Standing  # noqa: E402

SIZES = (100_000, 1_000_000)
VETERANS_RESULTS = 10_000
MOST_SLOWDOWN = 3
ROUNDS = 21
BOARD = "classic:all"

Cases = dict[str, Callable[[], object]]


def cases_for(veteran: Player) -> tuple[Cases, Cases]:
    """What must stay quick, and the baselines. The viewer is last on the board."""
    last = Standing.objects.filter(board=BOARD).earliest("value")
    assert last.player.user
    client = Client(SERVER_NAME="localhost")
    client.force_login(last.player.user)

    def page(path: str) -> Callable[[], None]:
        def get() -> None:
            assert client.get(path).status_code == 200

        return get

    ahead = Standing.objects.filter(board=BOARD, listed=True, value__gt=last.value)
    assert selectors.rows_of(last.player, [BOARD])[BOARD].rank == ahead.count() + 1
    measured: Cases = {
        "Every board": page("/leaderboards/"),
        "One board": page("/leaderboards/classic/all/"),
        "Ratings": page("/leaderboards/ratings/"),
        "Your rank": lambda: selectors.rows_of(last.player, [BOARD]),
        "The profile": page(f"/players/{veteran.name}/"),
    }
    return measured, {"The rules page": page("/rules/"), "A rank by COUNT": ahead.count}


def milliseconds(cases: Cases) -> dict[str, float]:
    """SQLite works in this process, so its CPU time says all. PostgreSQL needs the clock."""
    on_sqlite = connection.vendor == "sqlite"
    clock, summary = (time.process_time, median) if on_sqlite else (time.perf_counter, min)
    samples: dict[str, list[float]] = {name: [] for name in cases}
    for _ in range(ROUNDS):
        for name, case in cases.items():
            start = clock()
            case()
            samples[name].append(1000 * (clock() - start))
    return {name: summary(times) for name, times in samples.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shrink", type=int, choices=[1, 10], default=1, help="divides each size")
    shrink = parser.parse_args().shrink
    call_command("migrate", verbosity=0)
    veteran = filler.play_originals()
    copies = VETERANS_RESULTS // shrink // filler.VETERANS_RESULTS_A_COPY
    filler.copy(range(1, copies), keeping=veteran)
    filler.add_up(veteran)
    timings = []
    for size in SIZES:
        wanted = size // shrink // filler.RESULTS_A_COPY
        filler.copy(range(copies, wanted))
        copies = wanted
        if connection.vendor == "postgresql":
            connection.cursor().execute("ANALYZE")  # As autovacuum would have by now.
        print(
            f"{Result.objects.count():,} results of {Player.objects.count():,} members, "
            f"{veteran.results.count():,} of them one member's",
            flush=True,
        )
        measured, baselines = cases_for(veteran)
        timings.append(milliseconds(measured | baselines))

    small, large = timings
    for name in small:
        ratio, note = large[name] / small[name], "" if name in measured else "  (baseline)"
        print(f"{name:16} {small[name]:7.1f} ms {large[name]:7.1f} ms {ratio:5.1f} times{note}")
    if any(large[name] > MOST_SLOWDOWN * small[name] for name in measured):
        raise SystemExit(f"Something took more than {MOST_SLOWDOWN} times as long.")


if __name__ == "__main__":
    main()
