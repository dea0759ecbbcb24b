"""Whatever is repeated must read only what is due, however much is stored.

The kept release's site has rows of every kind, and more of them fall due as it ages.
"""

from datetime import timedelta

import pytest
from django.db.models import Exists, OuterRef

from events.models import Schedule
from events.services.making import Plan, create_event
from games.models import Game, Move, Seat
from games.services import heartbeat
from tests.clubs import support as clubs
from tests.releases.conftest import restored, upgraded  # noqa: F401
from tests.support.people import Person
from tests.support.query_plans import whole_reads
from yatzy.rules import CLASSIC
from yatzy_site.celery import app

pytestmark = pytest.mark.postgres_too

app.loader.import_default_modules()
app.finalize()
SWEEPS = sorted(entry["task"] for entry in app.conf.beat_schedule.values())
AGES = [timedelta(minutes=1), timedelta(hours=2), timedelta(days=40), timedelta(days=400)]
STAYING_SMALL = {
    "core_heartbeat",
    "core_job",
    "daily_rotaday",
    "leaderboards_writerlock",
    "puzzles_stock",
}
# Once a night, and these grow with the players and not with their games.
MAY_READ = {"leaderboards.drop_past_boards": {"leaderboards_standing", "leaderboards_rung"}}
# These grow with the calendar and with what staff do.
MAY_READ["leaderboards.crown_champions"] = {"leaderboards_finalseason", "rulings_ruling"}


@pytest.mark.parametrize("sweep", [*SWEEPS, "the heartbeat"])
def test_a_sweep_finds_its_work_without_reading_a_whole_table(
    upgraded,  # noqa: F811
    sweep,
    settings,
    monkeypatch,
):
    settings.MAKES_PUZZLES = sweep.startswith("puzzles.")
    monkeypatch.setattr("puzzles.services.making.BATCH_GAMES", 1)
    run = heartbeat.beat if sweep == "the heartbeat" else app.tasks[sweep]
    if sweep.startswith("events."):  # That release had none.
        create_event(Plan("Cup", CLASSIC, 2, Schedule.DAILY), organiser=None)
    if sweep.startswith("clubs."):
        settings.ALLOWED_HOSTS = ["testserver"]
        owner = Person("Olga")
        clubs.make_event(owner, clubs.make(owner), every="week")
    with whole_reads() as statements:
        for age in AGES:
            upgraded.clock.shift(age)
            run()
        had_work = bool(upgraded.queued)
        upgraded.work()
    assert had_work or any(not sql.startswith("SELECT") for _, sql in statements)
    allowed = STAYING_SMALL | MAY_READ.get(sweep, set())
    assert {sql for tables, sql in statements if tables - allowed} == set()


def test_a_whole_table_would_be_noticed(upgraded):  # noqa: F811
    assert "core.sweep" in SWEEPS
    with whole_reads() as statements:
        list(Game.objects.filter(rated=True))
        list(Game.objects.filter(rated=True).order_by("pk"))
        Game.objects.filter(rated=True).update(version=0)
        list(Game.objects.filter(pk__in=Seat.objects.filter(total=1).values("game")))
        Move.objects.filter(number=1).delete()
        list(Game.objects.filter(Exists(Seat.objects.filter(game=OuterRef("pk"))), pk="a"))
        list(Game.objects.filter(due_at__isnull=False))
    game, seat, move = {"games_game"}, {"games_seat"}, {"games_move"}
    assert [tables for tables, _ in statements] == [game, game, game, seat, move, set(), set()]
