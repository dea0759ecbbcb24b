"""What a long-running server asks of the operating system and the interpreter."""

import ctypes
import gc
import platform
import sys
from contextlib import suppress

_M_ARENA_MAX = -8


def allow_most_open_files() -> None:
    """Each socket is an open file, and a process often starts with leave for only 1,024."""
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):  # macOS names a limit that it won't grant.
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def share_one_heap() -> None:
    """glibc gives each thread its own, and each creeps up to the most that it ever needed."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def collect_garbage_seldom() -> None:
    """A full collection pauses every table. What is loaded by now stays, and need not be walked."""
    gc.freeze()
    gc.set_threshold(5000)


def switch_threads_often() -> None:
    """A move lets go of the interpreter at each query, and by default waits 5 ms to get it back."""
    sys.setswitchinterval(0.001)
