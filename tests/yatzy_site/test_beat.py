from copy import copy
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from runpy import run_path

import pytest
from celery import Celery

from yatzy_site.celery import app
from yatzy_site.settings import background

app.loader.import_default_modules()
app.finalize()
SCHEDULES = {entry["task"]: entry["schedule"] for entry in app.conf.beat_schedule.values()}
MINUTE = timedelta(minutes=1)


@pytest.mark.parametrize("night", [(2026, 10, 24, 22), (2027, 3, 27, 22)], ids=["back", "forward"])
@pytest.mark.parametrize(("task", "minutes"), [("daily.turn_the_day", 1), ("accounts.purge", 60)])
def test_beat_keeps_its_intervals_when_the_clocks_change(
    night, task, minutes, time_machine, monkeypatch
):
    monkeypatch.setattr("yatzy_site.settings.base.TIME_ZONE", "Europe/Stockholm")
    site = Celery(set_as_current=False, fixups=[])
    site.conf.timezone = run_path(background.__file__)["CELERY_TIMEZONE"]
    schedule = copy(SCHEDULES[task])
    schedule.app = site
    runs = [began := datetime(*night, second=1, tzinfo=UTC)]
    for minute in range(1, 6 * 60):
        time_machine.move_to(now := began + minute * MINUTE, tick=False)
        if schedule.is_due(runs[-1]).is_due:
            runs.append(now)
    assert {later - run for run, later in pairwise(runs[1:])} == {minutes * MINUTE}
