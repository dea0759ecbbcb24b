"""A whole site in a temporary folder, started with the commands that an operator would use."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Self

from benchmarks.rig.services import Postgres, Redis, Service, free_port

ROOT = Path(__file__).parents[2]


class Cluster:
    """One process, or in production two web processes, two workers, beat and both stores."""

    def __init__(self, *, production: bool, **variables: str) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="yatzy-cluster-"))
        self.folder.chmod(0o711)
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("YATZY_") and name not in ("DATABASE_URL", "REDIS_URL")
        }
        self.environment = inherited | {
            "DJANGO_SETTINGS_MODULE": "yatzy_site.settings",
            "YATZY_DATA_DIR": str(self.folder / "data"),
            # Every simulated player comes from one address.
            "YATZY_RATE_LIMIT_FACTOR": "100",
            "YATZY_MAKE_PUZZLES": "false",
            **variables,
        }
        self.stores: list[Service] = []
        self.celery: list[Service] = []
        if production:
            postgres, redis = Postgres(self.folder), Redis(self.folder)
            self.environment |= {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
            self.stores = [postgres, redis]
            self.celery = [
                self._celery("worker 1", "worker", "--hostname", "one@%h"),
                self._celery("beat", "beat"),
                self._celery("worker 2", "worker", "--hostname", "two@%h"),
            ]
        self.ports = [free_port() for _ in range(2 if production else 1)]
        self.webs = [self.web(f"web {index + 1}", port) for index, port in enumerate(self.ports)]
        self._stops = ExitStack()

    @property
    def site(self) -> list[Service]:
        return [*self.webs, *self.celery]

    @property
    def services(self) -> list[Service]:
        return [*self.stores, *self.site]

    @property
    def urls(self) -> list[str]:
        return [f"http://127.0.0.1:{port}" for port in self.ports]

    def __enter__(self) -> Self:
        with ExitStack() as stops:
            stops.callback(shutil.rmtree, self.folder)
            for service in self.services:
                stops.callback(service.stop)
                service.start()
            self._stops = stops.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._stops.close()

    def run(self, module: str, *arguments: str, stdin: str = "") -> str:
        """Run a module with the site's settings, and return what it prints."""
        command = [sys.executable, "-m", module, *arguments]
        return subprocess.check_output(
            command, cwd=ROOT, env=self.environment, input=stdin, text=True
        )

    def web(self, name: str, port: int, command: Sequence[object] = ()) -> Service:
        command = command or [sys.executable, "manage.py", "serve", "--port", port]
        options = {"cwd": ROOT, "env": self.environment}
        return Service(name, command, self._log(name), lambda: _is_healthy(port), **options)

    def _celery(self, name: str, *arguments: str) -> Service:
        command = [sys.executable, "-m", "celery", "-A", "yatzy_site", *arguments]
        return Service(name, command, self._log(name), cwd=ROOT, env=self.environment)

    def _log(self, name: str) -> Path:
        return self.folder / f"{name}.log"


def _is_healthy(port: int) -> bool:
    connection = HTTPConnection("127.0.0.1", port, timeout=5)
    try:
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()
