"""Processes on free loopback ports: PostgreSQL, Redis, and any other that can be restarted."""

import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import psutil

T = TypeVar("T")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for(condition: Callable[[], T], seconds: float = 30) -> T:
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still not so after {seconds} seconds: {condition}")
        time.sleep(0.05)
    return value


class Service:
    stop_signal = signal.SIGKILL

    def __init__(
        self,
        name: str,
        command: Sequence[object],
        log: Path,
        is_ready: Callable[[], bool] = lambda: True,
        **options: Any,
    ) -> None:
        self.name, self.command, self.log = name, [str(word) for word in command], log
        self.is_ready, self.options = is_ready, options
        self.process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        with self.log.open("a") as log:
            process = self.process = subprocess.Popen(
                self.command, stdout=log, stderr=log, **self.options
            )
        wait_for(lambda: process.poll() is not None or self.is_ready(), seconds=120)
        if process.poll() is not None:
            raise RuntimeError(f"{self.name} did not start:\n{self.log.read_text()}")

    def stop(self) -> None:
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait()
            self.process = None

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Its connections stay open, and the kernel still takes what is sent to them."""
        try:
            self._with_children(psutil.Process.suspend)
            yield
        finally:
            self._with_children(psutil.Process.resume)

    @contextmanager
    def on_a_full_disk(self) -> Iterator[None]:
        """A limit on the size of its files makes every write fail, and fills no real disk."""
        try:
            self._limit_files("0")
            yield
        finally:
            self._limit_files("unlimited")

    def _limit_files(self, size: str) -> None:
        def limit(process: psutil.Process) -> None:
            # As the process's own user, which needs no privilege.
            command = ["prlimit", f"--pid={process.pid}", f"--fsize={size}:"]
            done = subprocess.run(command, user=self.options.get("user"), capture_output=True)
            if done.returncode and process.is_running():
                raise RuntimeError(done.stderr.decode())

        self._with_children(limit)

    def _with_children(self, act: Callable[[psutil.Process], None]) -> None:
        """The parent comes first, so that no child that it starts meanwhile is missed."""
        if self.process is None or self.process.poll() is not None:
            return
        parent = psutil.Process(self.process.pid)
        act(parent)
        for child in parent.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                act(child)


class Postgres(Service):
    # Its fast shutdown, which cuts every connection.
    stop_signal = signal.SIGINT

    def __init__(self, folder: Path, *settings: str) -> None:
        """`folder` must be one that other users can pass through."""
        found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        initdb = found[-1] if found else shutil.which("initdb")
        if not initdb:
            raise RuntimeError("PostgreSQL's initdb was not found. Install PostgreSQL.")
        tools, home, port = Path(initdb).parent, folder / "postgres", free_port()
        home.mkdir()
        # PostgreSQL refuses to run as root.
        user = "nobody" if os.geteuid() == 0 else None
        if user:
            shutil.chown(home, user)
        new = ["db", "-U", "yatzy", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync"]
        subprocess.run([initdb, *new], check=True, stdout=subprocess.DEVNULL, cwd=home, user=user)
        address = ["-h", "127.0.0.1", "-p", str(port)]
        super().__init__(
            "PostgreSQL",
            [tools / "postgres", "-D", "db", *address, "-k", home, *settings],
            folder / "postgres.log",
            lambda: subprocess.call([tools / "pg_isready", "-q", *address]) == 0,
            cwd=home,
            user=user,
        )
        self.url = f"postgres://yatzy@127.0.0.1:{port}/postgres"

    @contextmanager
    def on_a_full_disk(self) -> Iterator[None]:
        """It stops itself when it can't write its log, so it is started again afterwards."""
        with super().on_a_full_disk():
            yield
        self.stop()
        self.start()


class Redis(Service):
    """It saves nothing, so it always starts empty."""

    def __init__(self, folder: Path, certificate: Path | None = None) -> None:
        """With a `certificate`, which holds its key too, it speaks only TLS."""
        port = free_port()
        command = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
        if certificate:
            command += ["--port", 0, "--tls-port", port, "--tls-auth-clients", "no"]
            command += ["--tls-cert-file", certificate, "--tls-key-file", certificate]
        log = folder / "redis.log"
        super().__init__("Redis", command, log, lambda: is_listening(port), cwd=folder)
        self.url = f"{'rediss' if certificate else 'redis'}://127.0.0.1:{port}/0"
