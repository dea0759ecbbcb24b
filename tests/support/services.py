"""A private PostgreSQL and Redis, for one test run."""

import atexit
import shutil
import tempfile
from pathlib import Path

from benchmarks.rig.services import Postgres, Redis, free_port, wait_for

__all__ = ["free_port", "new_postgres", "start_postgres", "start_redis", "wait_for"]


def new_postgres():
    """Autovacuum would tell the planner how small the tables are, and it would read them whole."""
    return Postgres(_temporary_folder(), "-c", "fsync=off", "-c", "autovacuum=off")


def start_postgres():
    return _run_until_exit(new_postgres())


def start_redis():
    return _run_until_exit(Redis(_temporary_folder()))


def _temporary_folder():
    folder = Path(tempfile.mkdtemp(prefix="yatzy-service-"))
    folder.chmod(0o711)
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def _run_until_exit(service):
    atexit.register(service.stop)
    service.start()
    return service.url
