from datetime import timedelta
from threading import Event
from unittest.mock import Mock

import pytest
from django.core.cache import cache
from django.db import transaction
from django.utils import timezone
from kombu.exceptions import OperationalError

from core import pending, tasks
from core.availability import REDIS
from core.models import Job
from tests.releases.visiting import tasks_held
from tests.support.races import _someone_waits, at_once
from tests.support.services import wait_for

pytestmark = pytest.mark.django_db(transaction=True)


class Chores(pending.Work):
    """Notes each key that it is given, and then does what `during` holds for that key, once."""

    def __init__(self):
        super().__init__("chore", self.do)
        self.begun, self.during = [], {}

    def do(self, key):
        self.begun.append(key)
        self.during.pop(key, lambda: None)()


def work_through(queued):
    while queued:
        name, kind = queued.pop(0)
        assert name == tasks.work.name
        tasks.work(kind)


def raising(error):
    def fail():
        raise error

    return fail


@pytest.fixture
def chores(monkeypatch):
    monkeypatch.setattr(pending, "KINDS", {})
    return Chores()


@pytest.fixture
def queued():
    with tasks_held() as queued:
        yield queued


@pytest.fixture
def sweep_after(time_machine, queued):
    time_machine.move_to(timezone.now(), tick=False)

    def sweep_after(seconds):
        time_machine.shift(timedelta(seconds=seconds))
        tasks.sweep()
        work_through(queued)

    return sweep_after


def test_jobs_are_done_once_and_oldest_first(chores, queued):
    for key in "cabca":
        chores.order(key)
    assert list(chores.waiting()) == ["c", "a", "b"]
    work_through(queued)
    assert chores.begun == ["c", "a", "b"]
    assert not Job.objects.exists()


def test_new_jobs_pass_a_backlog_and_each_backlog_keeps_its_order(chores, queued, monkeypatch):
    monkeypatch.setattr(pending, "BACKLOG", 2)
    chores.during["a"] = lambda: [chores.order(key) for key in "wxyz"]
    chores.during["w"] = lambda: [chores.order(key) for key in "12"]
    for key in "abcd":
        chores.order(key)
    work_through(queued)
    assert "".join(chores.begun) == "aw12xyzbcd"


def test_a_job_is_followed_by_a_rest_in_proportion_to_its_work(chores, queued, monkeypatch):
    rests, cpu = [], iter([0, 0.1, 1, 61])
    monkeypatch.setattr(pending, "time", Mock(thread_time=cpu.__next__, sleep=rests.append))
    chores.order("short")
    chores.order("long")
    work_through(queued)
    assert rests == pytest.approx([0.3, 1])


def test_an_order_stands_or_falls_with_its_transaction(chores, queued):
    with transaction.atomic():
        chores.order("a")
        transaction.set_rollback(True)
    assert (queued, list(chores.waiting())) == ([], [])


def test_the_sweep_finds_what_was_ordered_while_the_broker_was_away(chores, sweep_after):
    def away(*args, **options):
        raise OperationalError("away")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("celery.canvas.Signature.apply_async", away)
        for key in "abc":
            chores.order(key)
    wait_for(lambda: not REDIS.is_away)
    sweep_after(0)
    assert chores.begun == ["a", "b", "c"]


def test_a_job_that_is_ordered_during_its_work_is_done_again(chores, queued):
    chores.during["a"] = lambda: chores.order("a")
    chores.order("a")
    work_through(queued)
    assert chores.begun == ["a", "a"]
    assert not Job.objects.exists()


@pytest.mark.postgres_only
def test_an_order_that_commits_just_after_the_work_is_not_deleted_with_it(chores, queued):
    begun, ordered = Event(), Event()

    def order_again():
        assert begun.wait(30)
        with transaction.atomic():
            chores.order("a")
            ordered.set()
            wait_for(_someone_waits)

    chores.during["a"] = lambda: (begun.set(), ordered.wait(30))
    chores.order("a")
    at_once(chores.do_next, order_again)
    assert list(chores.waiting()) == ["a"]


def test_a_process_does_one_job_of_a_kind_at_a_time(chores, queued):
    meanwhile = []
    chores.during["a"] = lambda: (chores.do_next(), meanwhile.extend(chores.begun))
    chores.order("a")
    chores.order("b")
    del queued[1:]
    work_through(queued)
    assert (meanwhile, chores.begun) == (["a"], ["a", "b"])


def test_processes_at_once_share_the_jobs(chores, queued):
    processes = [chores, Chores(), Chores()]
    for key in "abcdef":
        chores.order(key)
    at_once(*(lambda work=work: [work.do_next() for _ in range(6)] for work in processes))
    assert sorted(key for work in processes for key in work.begun) == list("abcdef")


def test_a_job_that_keeps_failing_holds_up_no_other_and_is_tried_ever_more_seldom(
    chores, sweep_after, caplog
):
    chores.during["bad"] = raising(ValueError("broken"))
    chores.order("bad")
    chores.order("good")
    sweep_after(0)
    assert chores.begun == ["bad", "good"]
    assert "chore bad failed" in caplog.text
    for pause in (10, 30, 120, 600, 3600, 3600):
        chores.begun, chores.during["bad"] = [], raising(ValueError("broken"))
        sweep_after(pause - 1)
        assert chores.begun == []
        sweep_after(1)
        assert chores.begun == ["bad"]
    sweep_after(3600)
    assert not Job.objects.exists()


def test_a_job_that_fails_slowly_still_gets_its_pause(chores, sweep_after, time_machine):
    chores.during["a"] = lambda: (time_machine.shift(timedelta(minutes=1)), 1 / 0)
    chores.order("a")
    sweep_after(0)
    assert chores.begun == ["a"]


def test_a_job_whose_process_died_is_taken_up_again(chores, sweep_after):
    chores.during["a"] = raising(SystemExit)
    chores.order("a")
    with pytest.raises(SystemExit):
        chores.do_next()
    sweep_after(9)
    assert chores.begun == ["a"]
    sweep_after(1)
    assert chores.begun == ["a", "a"]


def test_a_long_job_keeps_its_claim(chores, sweep_after, time_machine, monkeypatch):
    monkeypatch.setattr(pending, "RENEWAL_INTERVAL", timedelta(milliseconds=10))
    elsewhere = Chores()

    def take_long():
        time_machine.shift(timedelta(minutes=1))
        wait_for(Job.objects.filter(retry_at__gt=timezone.now()).exists)
        elsewhere.do_next()

    chores.during["a"] = take_long
    chores.order("a")
    chores.do_next()
    assert (chores.begun, elsewhere.begun, list(chores.waiting())) == (["a"], [], [])


def test_work_goes_ahead_when_whoever_was_at_it_has_died(monkeypatch):
    monkeypatch.setattr(pending, "LONGEST_TURN", timedelta(milliseconds=100))
    cache.add("at-work.a", True, 60)
    with pending.one_at_a_time("a"):
        assert cache.get("at-work.a")
    assert not cache.get("at-work.a")


def test_a_busy_job_is_soon_tried_again_however_often(chores, sweep_after, caplog):
    chores.order("a")
    for _ in range(4):
        chores.during["a"] = raising(pending.Busy)
        sweep_after(1)
    sweep_after(1)
    assert chores.begun == ["a"] * 5
    assert not Job.objects.exists()
    assert not caplog.records


def test_doing_it_now_waits_for_no_pause_and_hides_no_failure(chores, queued):
    chores.during["a"] = raising(ValueError("broken"))
    chores.order("a")
    with pytest.raises(ValueError, match="broken"):
        chores.do_all_now()
    for key in ("a", "a", "never ordered"):
        chores.do_now(key)
    assert chores.begun == ["a", "a"]
