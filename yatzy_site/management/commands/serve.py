import os
import signal
import socket
import sys
from argparse import ArgumentTypeError
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import ifaddr
import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import OperationalError, connections
from filelock import FileLock

from accounts.models import User
from core import pending
from daily.services import turn_the_day
from games.services import schedule
from yatzy_site import embedded, process, static_files
from yatzy_site.connections import LimitedConnection

EVERY_INTERFACE = ("0.0.0.0", "::")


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
        listener = _listen(host, port)
        process.allow_most_open_files()
        process.share_one_heap()
        _prepare()
        names = _machine_names() if host in EVERY_INTERFACE else [_as_url_host(host)]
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
                self.stdout.write(f"Yatzy is at http://{name}:{listener.getsockname()[1]}/")
            self.stdout.flush()
            server.config.load()
            process.collect_garbage_seldom()
            server.run(sockets=[listener])

    def _mention_first_admin(self) -> None:
        if User.objects.filter(is_superuser=True).exists():
            return
        program = sys.argv[0]
        if Path(program).name == "manage.py":
            program = f"{os.path.relpath(sys.executable)} {program}"
        self.stdout.write(f"There is no admin yet. To make one, run: {program} createsuperuser")


def _prepare() -> None:
    with FileLock(settings.DATA_DIR / "start.lock"):
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except OperationalError as error:
            raise CommandError(f"The database can't be used: {error}") from error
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


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise CommandError(
            f"Can't listen on {host}, port {port}: {error.strerror}. Try another --host or --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _machine_names() -> list[str]:
    """What other devices on the network may call this machine."""
    addresses = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    hostname = socket.gethostname().lower().removesuffix(".local")
    return [*(str(address.ip) for address in addresses if address.is_IPv4), f"{hostname}.local"]


def _as_url_host(host: str) -> str:
    return f"[{host}]" if ":" in host else host
