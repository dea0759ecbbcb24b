"""A private PostgreSQL and Redis on free loopback ports, for one test run."""

import atexit
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, seconds=30):
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still not so after {seconds} seconds: {condition}"
        time.sleep(0.05)
    return value


def start_postgres():
    programs = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    if not programs[-1]:
        raise RuntimeError("PostgreSQL's initdb was not found. Install PostgreSQL.")
    tools, folder, port = Path(programs[-1]).parent, _temporary_folder(), free_port()
    # PostgreSQL refuses to run as root.
    run = {"cwd": folder, "user": "nobody" if os.geteuid() == 0 else None}
    if run["user"]:
        shutil.chown(folder, run["user"])
    initdb = [tools / "initdb", "db", "-U", "yatzy", "-A", "trust", "-E", "UTF8", "--no-sync"]
    subprocess.run([*initdb, "--locale=C.UTF-8"], check=True, stdout=subprocess.DEVNULL, **run)
    address = ["-h", "127.0.0.1", "-p", str(port)]
    _start([tools / "postgres", "-D", "db", *address, "-k", folder, "-F"], **run)
    wait_for(lambda: subprocess.call([tools / "pg_isready", "-q", *address]) == 0)
    return f"postgres://yatzy@127.0.0.1:{port}/postgres"


def start_redis():
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    _start(command, cwd=_temporary_folder())
    wait_for(lambda: is_listening(port))
    return f"redis://127.0.0.1:{port}/0"


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _temporary_folder():
    folder = tempfile.mkdtemp(prefix="yatzy-service-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def _start(command, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, **quiet, **options)
    atexit.register(process.wait)
    atexit.register(process.send_signal, signal.SIGINT)
