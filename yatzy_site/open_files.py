import sys
from contextlib import suppress


def allow_most_open_files() -> None:
    """Each socket is an open file, and a process often starts with leave for only 1,024."""
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):  # macOS names a limit that it won't grant.
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
