import os
import signal
import sys
from argparse import ArgumentTypeError
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DatabaseError, connections
from filelock import FileLock, Timeout

from accounts.models import User
from core import pending
from daily.services import turn_the_day
from games.services import schedule
from yatzy_site import databases, embedded, environment, listening, process, static_files, variables
from yatzy_site.connections import LimitedConnection


def port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


class Command(BaseCommand):
    help = "Migrate and serve the site. Without REDIS_URL, the worker and beat run inside it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to your network")
        parser.add_argument("--port", type=port, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        for name, meant in variables.misspelt():
            self.stderr.write(f"{name} is no setting, and is ignored. Did you mean {meant}?")
        with nullcontext() if settings.REDIS_URL else _lock("serve.lock", wait=False):
            self._serve(host, port)

    def _serve(self, host: str, port: int) -> None:
        listeners = listening.listen(host, port)
        process.allow_most_open_files()
        process.share_one_heap()
        process.switch_threads_often()
        _prepare()
        databases.limit_waits()
        names = listening.names_of(host)
        settings.ALLOWED_HOSTS.extend(names)
        server = uvicorn.Server(_server_config())

        def stop(*_: object) -> None:
            server.should_exit = True

        # uvicorn raises a caught signal again when it is done, which must not skip the clean-up.
        signal.signal(signal.SIGINT, stop)
        signal.signal(signal.SIGTERM, stop)
        with nullcontext() if settings.REDIS_URL else embedded.worker_and_beat():
            schedule.queue_all_due()
            pending.sweep()
            turn_the_day()  # Before the first visitor, so that browsing has no row to make.
            self._mention_first_admin()
            connections.close_all()
            for name in names:
                self.stdout.write(f"Yatzy is at http://{name}:{listeners[0].getsockname()[1]}/")
            self.stdout.flush()
            server.config.load()
            process.collect_garbage_seldom()
            server.run(sockets=listeners)

    def _mention_first_admin(self) -> None:
        if User.objects.filter(is_superuser=True).exists():
            return
        program = sys.argv[0]
        if Path(program).name == "manage.py":
            program = f"{os.path.relpath(sys.executable)} {program}"
        self.stdout.write(f"There is no admin yet. To make one, run: {program} createsuperuser")


def _lock(name: str, *, wait: bool) -> AbstractContextManager[object]:
    """The operating system lets go of it when the process ends, however that happens."""
    try:
        return FileLock(settings.DATA_DIR / name).acquire(blocking=wait)
    except Timeout:
        raise CommandError(
            f"Another server is already using {settings.DATA_DIR}, and two would miss each other's "
            "moves. Stop it, give this one its own YATZY_DATA_DIR, or set REDIS_URL for both."
        ) from None
    except OSError as error:
        raise environment.unusable_data_dir(error) from error


def _prepare() -> None:
    with _lock("start.lock", wait=True):
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except DatabaseError as error:
            hint = "Check DATABASE_URL, or without one YATZY_DATA_DIR."
            raise CommandError(f"The database can't be used: {error}. {hint}") from error
        static_files.collect_if_changed()


def _server_config() -> uvicorn.Config:
    return uvicorn.Config(
        "yatzy_site.asgi:application",
        http=LimitedConnection,
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.TRUSTED_PROXIES),
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        # Longer than a proxy keeps an idle connection, or a request may meet it closing.
        timeout_keep_alive=130,
        timeout_graceful_shutdown=5,
        ws_max_size=1024,
        ws_ping_interval=10,
        ws_ping_timeout=10,
        # Compression doubles the memory of each socket.
        ws_per_message_deflate=False,
    )
