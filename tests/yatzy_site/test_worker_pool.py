from datetime import timedelta
from queue import SimpleQueue
from threading import Event

import pytest
from django.utils import timezone

from core import pending
from games.services import agenda, due, schedule
from tests.releases.visiting import tasks_held
from tests.support.services import wait_for
from yatzy_site import environment, lanes, worker_pool
from yatzy_site.celery import app


@pytest.fixture
def acts(monkeypatch):
    """What happens when a game is due, by its id."""
    acts = {}
    monkeypatch.setattr(due, "act_when_due", lambda game_id, version: acts[game_id](version))
    return acts


@pytest.fixture
def pool(acts):
    pool = worker_pool.Lanes(1)
    pool.start()
    yield pool
    pool.stop()


def run(pool, task, function):
    pool.apply_async(lambda task: function(), (task,), callback=lambda result: None)


def test_the_lanes_name_real_tasks():
    app.loader.import_default_modules()
    assert {*worker_pool.PROMPT_TASKS, worker_pool.PENDING_TASK} <= app.tasks.keys()


def test_slow_chores_and_a_long_job_of_every_kind_hold_up_no_bot(pool):
    may_end, done = Event(), SimpleQueue()
    for task in ["games.send_reminders"] * 10 + ["core.work"] * len(pending.KINDS):
        run(pool, task, lambda: may_end.wait(60))
    try:
        for task in ("games.act_when_due", "games.sweep", "core.work"):
            run(pool, task, lambda task=task: done.put(task))
            assert done.get(timeout=30) == task
    finally:
        may_end.set()


def test_a_stop_waits_for_a_chore_but_not_for_a_job(pool):
    begun, ended, may_end = [], [], Event()
    for task, seconds in [("core.work", 60), ("games.send_reminders", 0.2)]:
        run(pool, task, lambda n=seconds: (begun.append(n), may_end.wait(n), ended.append(n)))
    wait_for(lambda: len(begun) == 2)
    pool.stop()
    assert ended == [0.2]
    may_end.set()


def test_a_worker_keeps_due_times_itself_in_order_and_once_each(pool, acts):
    done, now = SimpleQueue(), timezone.now()
    acts["a"] = lambda version: done.put((version, timezone.now()))
    times = {version: now + timedelta(seconds=0.1 * version) for version in (4, 2, 3)}
    with tasks_held() as queued:
        for version in (2, 2, 4, 3):
            schedule.queue("a", version, times[version])
        for version in (2, 3, 4):
            acted, at = done.get(timeout=30)
            assert acted == version
            assert at > times[version] - timedelta(milliseconds=10)
        pool.stop()
        schedule.queue("a", 5, now)
    assert (agenda.current, queued) == (None, [["games.act_when_due", "a", 5]])


def test_a_step_that_failed_is_taken_when_it_is_queued_again(pool, acts, caplog):
    done, now = [], timezone.now()
    schedule.queue("a", 1, now)
    wait_for(lambda: "Game a was due" in caplog.text)
    acts["a"] = done.append
    wait_for(lambda: schedule.queue("a", 1, now) or done)


def test_no_two_moves_can_race_to_start_the_timer(pool):
    assert agenda.current.timer.is_alive()


@pytest.mark.parametrize("redis", ["", "redis://localhost"])
def test_every_thread_of_a_process_can_have_a_connection(monkeypatch, settings, tmp_path, redis):
    monkeypatch.setenv("DATABASE_URL", "postgres://localhost/yatzy")
    monkeypatch.setenv("REDIS_URL", redis)
    # The heartbeat, the sockets and the watch have one each. A job's claim has a thread too.
    web = sum(lane.threads for lane in lanes.LANES) + 3
    jobs = 2 * len(pending.KINDS) + 1
    worker = settings.CELERY_WORKER_CONCURRENCY + worker_pool.CHORE_THREADS + jobs
    needed = max(web, worker) if redis else web + worker
    assert needed <= environment.database(tmp_path)["OPTIONS"]["pool"]["max_size"]
