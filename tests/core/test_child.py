import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from core import child as module
from core.child import Child, ChildFailed
from tests.support.races import at_once
from tests.support.services import wait_for
from tests.support.site import ROOT


@pytest.fixture
def child():
    child = Child(most_seconds=60)
    yield child
    child.stop()


def has_ended(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def test_one_process_at_low_priority_answers_every_caller(child):
    assert at_once(*(lambda n=n: child.run(pow, n, 2) for n in range(4))) == [0, 1, 4, 9]
    assert child.run(os.getpid) == child.run(os.getpid) != os.getpid()
    assert child.run(os.nice, 0) == min(os.nice(0) + module.NICENESS, 19)


def test_a_call_that_fails_or_prints_spoils_no_other(child):
    with pytest.raises(ChildFailed, match="ZeroDivisionError"):
        child.run(divmod, 1, 0)
    assert child.run(print, "noise") is None
    assert child.run(divmod, 7, 2) == (3, 1)


def test_a_killed_process_is_replaced(child):
    os.kill(first := child.run(os.getpid), signal.SIGKILL)
    assert child.run(os.getpid) != first
    with pytest.raises(ChildFailed, match="killed"):
        child.run(os._exit, 1)
    assert child.run(abs, -1) == 1


def test_a_call_that_never_ends_is_given_up():
    with pytest.raises(ChildFailed, match=r"took over 0\.1 s"):
        Child(most_seconds=0.1).run(time.sleep, 60)


def test_an_idle_process_ends(child, monkeypatch):
    monkeypatch.setattr(module, "IDLE_SECONDS", 0.01)
    pid = child.run(os.getpid)
    wait_for(lambda: not psutil.pid_exists(pid))
    assert child.run(abs, -1) == 1


def test_it_ends_in_mid_call_when_its_parent_is_killed():
    call = "import os, time; print(os.getpid(), flush=True); time.sleep(60)"
    code = f"from core.child import Child; Child(most_seconds=60).run(exec, {call!r})"
    with subprocess.Popen([sys.executable, "-c", code], cwd=ROOT, stderr=subprocess.PIPE) as parent:
        pid = int(parent.stderr.readline())
        parent.kill()
    wait_for(lambda: has_ended(pid))
