"""What the load benchmark does inside the site's database, with the site's own settings."""

import sys
import timeit
from itertools import islice

import django

django.setup()

from django.db import connection, transaction
from django.db.models import Model

from benchmarks.rig.services import wait_for
from core.ids import new_id
from games.models import Game, Move, Seat, Status
from leaderboards.models import Result
from reviews.models import StoredReview
from yatzy_site.celery import app

# Small enough that the running site's heartbeat gets its turn.
_COPIES_A_TRANSACTION = 1000


def fill(count: int) -> None:
    """Copy the first finished game, with its seats, moves, results and review, up to `count`."""
    original = Game.objects.filter(status=Status.FINISHED).earliest("finished_at")
    wait_for(Result.objects.filter(game=original).exists)
    wait_for(StoredReview.objects.filter(game=original).exists)
    new_ids = iter(sorted(new_id() for _ in range(count - Game.objects.count())))
    while batch := list(islice(new_ids, _COPIES_A_TRANSACTION)):
        with transaction.atomic():
            _copy_rows(Game, "id", original.id, batch)
            for model in (Seat, Move, Result, StoredReview):
                _copy_rows(model, "game_id", original.id, batch)


def _copy_rows(model: type[Model], key: str, original: str, new_ids: list[str]) -> None:
    names = [field.column for field in model._meta.concrete_fields]
    columns = ", ".join(f'"{name}"' for name in names if name not in ("id", key))
    table, values = model._meta.db_table, ", ".join(["(%s)"] * len(new_ids))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({key}, {columns}) SELECT copies.column1, {columns} "
            f"FROM (VALUES {values}) AS copies, {table} WHERE {key} = %s",
            [*new_ids, original],
        )


def time_sweeps() -> None:
    app.loader.import_default_modules()
    app.finalize()
    for name in sorted(entry["task"] for entry in app.conf.beat_schedule.values()):
        best = min(timeit.repeat(app.tasks[name], number=1, repeat=20))
        print(f"  {name}: {best * 1000:.1f} ms")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["fill", count]:
            fill(int(count))
        case ["time-sweeps"]:
            time_sweeps()
        case ["count-moves"]:
            print(Move.objects.count())
