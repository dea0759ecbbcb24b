"""A low-priority child process, for pure computing that would take the interpreter from moves.

The child is handed values and never opens the database, so nobody waits for a lock of its.
A pool from `multiprocessing` would import the site again, and outlive a parent that is killed.
"""

import os
import pickle
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from queue import SimpleQueue
from subprocess import PIPE, Popen
from threading import Lock, Thread, Timer
from typing import Any, TypeVar

T = TypeVar("T")

# About a tenth of a busy core. At the lowest priority a page would wait a long time for its review.
NICENESS = 10
IDLE_SECONDS = 120
_ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")}


class ChildFailed(Exception):
    """The call raised, took too long, or lost its process twice."""


class Child:
    """Takes one call at a time. Its process starts with the first, and ends when it is idle."""

    def __init__(self, *, most_seconds: float) -> None:
        self._most_seconds = most_seconds
        self._turn = Lock()
        self._process: Popen[bytes] | None = None
        self._timer: Timer | None = None

    def run(self, function: Callable[..., T], *arguments: object) -> T:
        """Waits for the result. It, the arguments and the function must pickle, without Django."""
        call = pickle.dumps(partial(function, *arguments))
        with self._turn:
            deadline = time.monotonic() + self._most_seconds
            answer = self._ask(call, deadline)
            if answer is None and time.monotonic() < deadline:
                answer = self._ask(call, deadline)  # It may have been killed while it was idle.
        if answer is None:
            raise ChildFailed(f"The child process was killed, or took over {self._most_seconds} s.")
        result: T
        result, failure = answer
        if failure:
            raise ChildFailed(failure)
        return result

    def stop(self) -> None:
        with self._turn:
            self._stop()

    def _ask(self, call: bytes, deadline: float) -> Any:
        """None if the process is gone."""
        process = self._process = self._process or _start()
        assert process.stdin
        assert process.stdout
        self._set_timer(deadline - time.monotonic(), process.kill)
        try:
            pickle.dump(call, process.stdin)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._stop()
            return None
        except BaseException:
            self._stop()  # Or the next call would get this one's answer.
            raise
        self._set_timer(IDLE_SECONDS, self.stop)
        return answer

    def _set_timer(self, seconds: float, action: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = Timer(seconds, action)
        self._timer.daemon = True
        self._timer.start()

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()
            process.wait()


def _start() -> Popen[bytes]:
    environment = os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-P", "-m", __name__]
    # Its own group keeps Ctrl-C from it. Its own session would escape the low priority on Linux.
    return Popen(command, stdin=PIPE, stdout=PIPE, env=environment, process_group=0)


def _serve() -> None:
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    calls = SimpleQueue[bytes]()
    Thread(target=_listen, args=[calls], daemon=True).start()
    try:
        while True:
            answers.write(_answer(calls.get()))
            answers.flush()
    except BrokenPipeError:
        os._exit(0)


def _listen(calls: SimpleQueue[bytes]) -> None:
    """However the parent ends, its end of the pipe closes. That ends even a long call."""
    try:
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _answer(pickled_call: bytes) -> bytes:
    try:
        call = pickle.loads(pickled_call)
        # After the imports, which on a busy machine would otherwise take many seconds.
        _lower_priority()
        return pickle.dumps((call(), None))
    except Exception:
        return pickle.dumps((None, traceback.format_exc()))


@cache
def _lower_priority() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)


if __name__ == "__main__":
    _serve()
