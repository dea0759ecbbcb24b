"""The real thing: `manage.py serve` in a process of its own, on the tests' database."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import httpx
import psutil
from django.db import connection

from games.models import Game
from tests.support.services import free_port, wait_for

ROOT = Path(__file__).parents[2]
# Where it is about noon, so that the day can't turn during a test.
NOON_ZONE = f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"
# A name that the tests' browser takes for 127.0.0.1, without trusting it as it does localhost.
HOME_NETWORK_HOST = "yatzy.test"


class Site:
    def __init__(self, log_path, **variables):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_path = log_path
        self.processes = []
        self.environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "yatzy_site.settings",
            "DATABASE_URL": _test_database_url(),
            "YATZY_BOT_STEP_SECONDS": "0.05",
            **variables,
        }
        # Only the tests' own process needs this. In a site it would hide a blocking query.
        del self.environment["DJANGO_ALLOW_ASYNC_UNSAFE"]

    @property
    def log(self):
        return self.log_path.read_text()

    def start(self):
        self._run("manage.py", "serve", "--port", str(self.port))
        if self.environment.get("REDIS_URL"):
            alone = ["--without-mingle", "--without-gossip", "--without-heartbeat"]
            self._run("-m", "celery", "-A", "yatzy_site", "worker", *alone)
            self._run("-m", "celery", "-A", "yatzy_site", "beat")
        wait_for(self._is_up, seconds=90)
        return self

    def kill(self):
        while self.processes:
            process = self.processes.pop()
            process.kill()
            process.wait()

    def _run(self, *arguments):
        with self.log_path.open("a") as log:
            command = [sys.executable, *arguments]
            options = {"cwd": ROOT, "env": self.environment, "stdout": log, "stderr": log}
            self.processes.append(subprocess.Popen(command, **options))

    def _is_up(self):
        assert self.processes[0].poll() is None, self.log
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False).is_success
        except httpx.TransportError:
            return False


class SharedSite:
    """Saves each test the seconds that a start takes."""

    def __init__(self, log_path):
        self.log_path, self.site = log_path, None

    @contextmanager
    def lent(self):
        if self.site is None:
            variables = {"YATZY_TIME_ZONE": NOON_ZONE, "YATZY_ALLOWED_HOSTS": HOME_NETWORK_HOST}
            self.site = Site(self.log_path, **variables).start()
        logged_before = len(self.site.log)
        yield self.site
        if connection.vendor == "sqlite":
            self._let_it_finish()
        else:
            self.stop()  # Emptying the tables could deadlock with a sweep.
        logged = self.log_path.read_text()[logged_before:]
        assert "Traceback" not in logged, logged

    def stop(self):
        if self.site:
            self.site.kill()
            self.site = None

    def _let_it_finish(self):
        """The tables are about to be emptied, which no task of this test's should meet."""
        Game.objects.update(due_at=None)
        process = psutil.Process(self.site.processes[0].pid)

        def is_idle():
            before = sum(process.cpu_times()[:2])
            time.sleep(0.15)
            # Even an idle site polls its queue, which may cost one tick of the clock.
            return sum(process.cpu_times()[:2]) - before < 0.015

        wait_for(is_idle)


def _test_database_url():
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return f"{os.environ['DATABASE_URL'].rpartition('/')[0]}/{name}"
