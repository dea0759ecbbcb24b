"""Whatever beat repeats must read only what is due, however many games are stored."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from yatzy_site.celery import app

app.loader.import_default_modules()
app.finalize()
SWEEPS = sorted(entry["task"] for entry in app.conf.beat_schedule.values())
EVER_GROWING = "games_(game|seat|move)|leaderboards_result|reviews_storedreview|daily_attempt"


def whole_tables_read_by(sql):
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # These tables are empty, so it would otherwise never trouble with an index.
            cursor.execute("SET LOCAL enable_seqscan = off")
            cursor.execute(f"EXPLAIN {sql}")
            scan = rf"Seq Scan on ({EVER_GROWING})\b"
        else:
            cursor.execute(f"EXPLAIN QUERY PLAN {sql}")
            scan = rf"SCAN ({EVER_GROWING})($| USING .*autoindex)"
        return [step for *_, step in cursor.fetchall() if re.search(scan, step)]


@pytest.mark.django_db
@pytest.mark.parametrize("sweep", SWEEPS)
def test_a_sweep_reads_no_table_that_grows_with_every_game(sweep):
    with CaptureQueriesContext(connection) as queries:
        app.tasks[sweep]()
    reads = [query["sql"] for query in queries if query["sql"].startswith(("SELECT", "DELETE"))]
    assert [step for sql in reads for step in whole_tables_read_by(sql)] == []


@pytest.mark.django_db
def test_a_whole_table_would_be_noticed():
    assert "leaderboards.sweep" in SWEEPS
    assert whole_tables_read_by("SELECT secret FROM games_game WHERE rated")
