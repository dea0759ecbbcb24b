"""The real thing: `manage.py serve` in a process of its own, on the tests' database."""

import os
import subprocess
import sys
from pathlib import Path

import httpx
from django.db import connection

from tests.support.services import free_port, wait_for

ROOT = Path(__file__).parents[2]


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


def _test_database_url():
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return f"{os.environ['DATABASE_URL'].rpartition('/')[0]}/{name}"
