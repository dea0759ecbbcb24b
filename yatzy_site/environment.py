"""Where the site keeps its files, and the settings that take more than a look-up."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import environ
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

env = environ.Env()

_BACKENDS = "yatzy_site.databases"
_PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/, static/ and locale/ inside this package.
_IS_INSTALLED = (_PACKAGE_DIR / "templates").is_dir()
ASSETS_DIR = _PACKAGE_DIR if _IS_INSTALLED else _PACKAGE_DIR.parent


def optional_path(variable: str) -> Path | None:
    value = env.str(variable, "").strip()
    return Path(value).expanduser().resolve() if value else None


def url(variable: str, *schemes: str) -> str:
    value = str(env.str(variable, "")).strip()
    starts = tuple(f"{scheme}://" for scheme in schemes)
    if value and not value.startswith(starts):
        raise ImproperlyConfigured(f"{variable} must start with {' or '.join(starts)}.")
    return value


def positive_number(variable: str, default: float) -> float:
    with suppress(ValueError):
        if 0 < (number := float(env.str(variable, "") or default)) <= 1000:
            return number
    raise ImproperlyConfigured(f"{variable} must be a number above 0 and at most 1000.")


def time_zone() -> str:
    name = str(env.str("YATZY_TIME_ZONE", "")).strip() or "UTC"
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError) as error:
        hint = "YATZY_TIME_ZONE must name a time zone, such as Europe/Stockholm."
        raise ImproperlyConfigured(hint) from error


def data_dir() -> Path:
    default = user_data_path("yatzy") if _IS_INSTALLED else ASSETS_DIR / "data"
    folder = optional_path("YATZY_DATA_DIR") or default
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder can't be made ({error}). Set YATZY_DATA_DIR to a writable folder."
        ) from error
    return folder


def generated_secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    with FileLock(folder / "secret_key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "yatzy.db"}
    if address := url("DATABASE_URL", "postgres", "postgresql", "sqlite"):
        config = env.db_url_config(address)
    if config["ENGINE"].endswith("sqlite3"):
        # Without IMMEDIATE, two transactions that read and then write fail as "locked".
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
        }
        return config | {"ENGINE": f"{_BACKENDS}.sqlite", "OPTIONS": options, "CONN_MAX_AGE": None}
    # The pool's retries grow ever rarer, so it gives up early and lets each request start anew.
    pool = {"min_size": 2, "max_size": 24, "timeout": 3, "reconnect_timeout": 1}
    options = {"pool": pool, **config.get("OPTIONS", {})}
    return config | {"ENGINE": f"{_BACKENDS}.postgresql", "OPTIONS": options}
