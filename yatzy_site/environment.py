"""Where the site keeps its files, and how it reaches its database and other servers."""

import re
import secrets
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit
from zoneinfo import ZoneInfo

from environ import Env
from filelock import FileLock
from platformdirs import user_data_path

from yatzy_site import variables
from yatzy_site.variables import WrongSetting

_BACKENDS = "yatzy_site.databases"
_PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/, static/ and locale/ inside this package.
_IS_INSTALLED = (_PACKAGE_DIR / "templates").is_dir()
ASSETS_DIR = _PACKAGE_DIR if _IS_INSTALLED else _PACKAGE_DIR.parent


def time_zone() -> str:
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(variables.text("YATZY_TIME_ZONE") or "UTC").key
    raise WrongSetting(
        "YATZY_TIME_ZONE", "must name a time zone, with its capitals, such as Europe/Stockholm."
    )


def data_dir() -> Path:
    default = user_data_path("yatzy") if _IS_INSTALLED else ASSETS_DIR / "data"
    folder = variables.path("YATZY_DATA_DIR") or default
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unusable_data_dir(error) from error
    return folder


def unusable_data_dir(error: OSError) -> WrongSetting:
    return WrongSetting(
        "YATZY_DATA_DIR", f"must be a folder that this user can write to ({error})."
    )


def secret_keys(folder: Path) -> list[str]:
    """The key to sign with, and then any that is only accepted."""
    # Spaces and quotes stay in it: they do no harm, and another key would sign everybody out.
    given, path = variables.verbatim("YATZY_SECRET_KEY"), folder / "secret_key"
    try:
        if not variables.unquoted(given):
            return [_generated_key(path)]
        # An earlier release ignored such a key, so members' sessions carry the generated one.
        if given.startswith("$") and path.exists():
            return [given, _generated_key(path)]
    except OSError as error:
        raise unusable_data_dir(error) from error
    return [given]


def _generated_key(path: Path) -> str:
    with FileLock(path.with_suffix(".lock")):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def url(variable: str, *schemes: str) -> str:
    """A server's address, or "". Its user and password are encoded, if they weren't."""
    if not (value := variables.text(variable)):
        return ""
    scheme, separator, rest = value.partition("://")
    if not separator or (scheme := scheme.lower()) not in schemes:
        raise WrongSetting(
            variable, f"must start with {' or '.join(f'{each}://' for each in schemes)}."
        )
    is_postgres = scheme.startswith("postgres")
    # The password ends at the last @, but for any in the options or in a database's name.
    head = re.split(r"\?[a-z_]{4,}=", rest)[0]
    if is_postgres:
        head = head.rpartition("/")[0] or head
    if not rest.startswith("/") and (login := head.rpartition("@")[0]):
        rest = ":".join(map(_encoded, login.split(":", 1))) + rest.removeprefix(login)
    address = f"{scheme}://{rest}"
    if scheme != "sqlite" and not _has_sound_hosts(address, several=is_postgres):
        raise WrongSetting(
            variable, f"must look like {scheme}://user:password@host:port, with no spaces."
        )
    if scheme.startswith("redis"):
        _require(variable, "channels_redis")
        if not re.fullmatch(r"/?\d*", urlsplit(address).path):
            raise WrongSetting(
                variable, "must end in the number of a database, as in redis://host:6379/0."
            )
    return address


def _encoded(part: str) -> str:
    with suppress(UnicodeError):  # Then its % is only a character.
        part = unquote(part, errors="strict")
    return quote(part, safe="")


def _has_sound_hosts(address: str, *, several: bool) -> bool:
    with suppress(ValueError):
        hosts = urlsplit(address).netloc.rpartition("@")[2]
        ports = [urlsplit(f"//{host}").port for host in hosts.split(",")]
        return not re.search(r"\s", hosts) and (several or len(ports) == 1)
    return False


def _require(variable: str, package: str) -> None:
    if not find_spec(package):
        raise WrongSetting(
            variable, f"must be unset, or yatzy[production] installed: {package} is missing."
        )


def _given_database(address: str) -> dict[str, Any]:
    if address.startswith("sqlite"):
        if not re.match(r"sqlite://(/[^?#]|:memory:$)", address):
            raise WrongSetting(
                "DATABASE_URL", "must name a file, as in sqlite:////var/lib/yatzy/yatzy.db."
            )
        return dict(Env.db_url_config(address))
    _require("DATABASE_URL", "psycopg")
    config = dict(Env.db_url_config(address))
    if not config["NAME"] and "service" not in config.get("OPTIONS", {}):
        raise WrongSetting(
            "DATABASE_URL", "must name a database, as in postgres://user:password@host/name."
        )
    return config


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "yatzy.db"}
    if address := url("DATABASE_URL", "postgres", "postgresql", "sqlite"):
        config = _given_database(address)
    if config["ENGINE"].endswith("sqlite3"):
        # Without IMMEDIATE, two transactions that read and then write fail as "locked".
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
        }
        return config | {"ENGINE": f"{_BACKENDS}.sqlite", "OPTIONS": options, "CONN_MAX_AGE": None}
    # One for every thread. Without Redis, the worker's threads are in the web process too.
    most = 24 if url("REDIS_URL", "redis", "rediss") else 48
    # The pool's retries grow ever rarer, so it gives up early and lets each request start anew.
    pool = {"min_size": 2, "max_size": most, "timeout": 3, "reconnect_timeout": 1}
    # Keepalives find a pooled connection whose server has vanished without a word.
    network = {"connect_timeout": 5, "keepalives_idle": 30, "keepalives_interval": 5}
    options = {"pool": pool, **network, **config.get("OPTIONS", {})}
    return config | {"ENGINE": f"{_BACKENDS}.postgresql", "OPTIONS": options}
