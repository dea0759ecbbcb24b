"""Each variable, with an operator's ordinary slips: it is read as meant, or the start stops."""

import os
import re
import sys
from importlib import import_module
from unittest.mock import patch

import pytest
from kombu.utils.url import parse_url as kombu_reads
from redis.connection import parse_url as redis_reads

import yatzy_site
from tests.support.site import ROOT
from yatzy_site import variables

# For each variable: a good value, and a wrong one (or None where any text is right).
VARIABLES = {
    "DATABASE_URL": ("postgres://ada:hunter2@db.example:5433/pond", "hunter2"),
    "REDIS_URL": ("redis://:hunter2@cache.example:6380/1", "hunter2"),
    "YATZY_ALLOWED_HOSTS": ("pond.example,.lake.example", "hunter2!"),
    "YATZY_BOT_STEP_SECONDS": ("0.5", "hunter2"),
    "YATZY_CONTACT_EMAIL": ("hops@pond.example", "hunter2"),
    "YATZY_DATA_DIR": ("pond", "~hunter2/pond"),
    "YATZY_DEBUG": ("true", "hunter2"),
    "YATZY_EMAIL_FROM": ("Hops <hops@pond.example>", "hunter2"),
    "YATZY_EMAIL_URL": ("smtp+tls://ada:hunter2@mail.example:587", "hunter2"),
    "YATZY_MAKE_PUZZLES": ("false", "hunter2"),
    "YATZY_MEMBERS_ONLY": ("true", "hunter2"),
    "YATZY_METRICS_TOKEN": ("hunter2", None),
    "YATZY_PUBLIC_URL": ("http://pond.example", "hunter2"),
    "YATZY_PUSH_SERVICES": ("push.pond.example,*.lake.example", "hunter2"),
    "YATZY_RATE_LIMIT_FACTOR": ("2.5", "hunter2"),
    "YATZY_REQUEST_SECONDS": ("5", "hunter2"),
    "YATZY_SECRET_KEY": ("hunter2", None),
    "YATZY_SIGNUPS_OPEN": ("false", "hunter2"),
    "YATZY_SOLVED_GB": ("0.5", "hunter2"),
    "YATZY_TABLES_DIR": ("tables", "~hunter2/tables"),
    "YATZY_TIME_ZONE": ("Europe/Stockholm", "hunter2"),
    "YATZY_TRUSTED_PROXIES": ("127.0.0.1,10.0.0.0/8", "hunter2"),
}
PASSWORDS = [
    "a/b",
    "a#b",
    "a@b",
    "a?b",
    "$a",
    "a:b",
    "[a]",
    "a b",
    "a,b;c",
    "å+",
    "9%",
    "%ba",
    "@/#",
]


class Stopped(str):
    """The message with which the start stopped."""


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("yatzy_site.environment.ASSETS_DIR", tmp_path)
    monkeypatch.setattr(yatzy_site, "settings", yatzy_site.settings)
    loaded = [name for name in sys.modules if name.startswith("yatzy_site.settings")]

    def settings_with(**given):
        with patch.dict(os.environ, given, clear=True), patch.dict(sys.modules):
            for name in loaded:
                del sys.modules[name]
            try:
                module = import_module("yatzy_site.settings")
            except SystemExit as stop:
                return Stopped(stop)
        return {name: value for name, value in vars(module).items() if name.isupper()}

    return settings_with


def assert_stopped(result, name):
    assert isinstance(result, Stopped)
    assert f"{name} must" in result
    assert "hunter" not in result.lower()


def test_every_variable_is_tried_here_and_documented():
    sources = " ".join(path.read_text() for path in (ROOT / "yatzy_site").rglob("*.py"))
    named = set(re.findall(r'"(YATZY_[A-Z_]+)"', sources)) | variables._known
    manual = (ROOT / "docs/self-hosting.md").read_text()
    assert named == VARIABLES.keys() == set(re.findall(r"(?m)^\| `([A-Z_]+)` \|", manual))


@pytest.mark.parametrize("name", VARIABLES)
def test_the_ordinary_slips(read, name):
    good, wrong = VARIABLES[name]
    usual, meant = read(), read(**{name: good})
    assert usual != meant

    for slip in (f" {good} ", f"{good}\r\n", f'"{good}"', f" '{good}'", good.replace(",", " , ")):
        kept = {"SECRET_KEY": slip} if name == "YATZY_SECRET_KEY" else {}
        assert read(**{name: slip}) == meant | kept, slip
    for empty in ("", " ", '""'):
        if name in ("YATZY_SIGNUPS_OPEN", "YATZY_MAKE_PUZZLES"):
            assert_stopped(read(**{name: empty}), name)
        else:
            assert read(**{name: empty}) == usual
    for reference in ("$OTHER", "${OTHER}"):
        assert read(**{name: reference, "OTHER": good}) == meant
    for bad in filter(None, (wrong, "$HUNTER", f"${name}", "hunter\udcff")):
        assert_stopped(read(**{name: bad}), name)

    capitals = read(**{name: good.upper()})
    if isinstance(capitals, Stopped):
        assert_stopped(capitals, name)
    else:
        if name == "YATZY_DATA_DIR":  # Another folder has another key.
            capitals["SECRET_KEY"] = meant["SECRET_KEY"]
        assert repr(capitals).lower() == repr(meant).lower()


@pytest.mark.parametrize("password", [*PASSWORDS, "a%2Fb"])
def test_a_password_may_hold_anything(read, password):
    names = ("DATABASE_URL", "REDIS_URL", "YATZY_EMAIL_URL")
    settings = read(**{name: VARIABLES[name][0].replace("hunter2", password) for name in names})
    password = password.replace("%2F", "/")
    database = settings["DATABASES"]["default"]
    found = [database[key] for key in ("USER", "PASSWORD", "HOST", "PORT", "NAME")]
    assert found == ["ada", password, "db.example", 5433, "pond"]
    found = [settings[f"EMAIL_{key}"] for key in ("HOST_USER", "HOST_PASSWORD", "HOST", "PORT")]
    assert found == ["ada", password, "mail.example", 587]
    assert kombu_reads(settings["CELERY_BROKER_URL"])["password"] == password
    assert redis_reads(settings["REDIS_URL"])["password"] == password


@pytest.mark.parametrize(
    ("name", "value", "meant"),
    [
        ("YATZY_TRUSTED_PROXIES", "10.0.0.1, [::1]", {"TRUSTED_PROXIES": ["10.0.0.1", "::1"]}),
        ("YATZY_TRUSTED_PROXIES", "LocalHost", {"TRUSTED_PROXIES": ["127.0.0.1", "::1"]}),
        ("YATZY_TRUSTED_PROXIES", "*", {"TRUSTED_PROXIES": ["*"]}),
        ("YATZY_SIGNUPS_OPEN", "Closed", {"ACCOUNT_SIGNUP_ENABLED": False}),
        ("YATZY_DEBUG", "2", {"DEBUG": True}),
        ("YATZY_METRICS_TOKEN", "$3cr-t", {"METRICS_TOKEN": "$3cr-t"}),
        ("YATZY_SECRET_KEY", "$" + "k" * 49, {"SECRET_KEY": "$" + "k" * 49}),
        ("YATZY_PUBLIC_URL", "HTTP://Å.example:80/", {"PUBLIC_URL": "http://xn--5ca.example"}),
        ("YATZY_PUBLIC_URL", "http://[fd00::1]:81", {"PUBLIC_URL": "http://[fd00::1]:81"}),
        ("YATZY_CONTACT_EMAIL", "Hops <a@pond.example>", {"CONTACT_EMAIL": "a@pond.example"}),
        ("YATZY_EMAIL_URL", "smtps://m:465", {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}),
        ("YATZY_EMAIL_URL", "smtps://m:587", {"EMAIL_USE_SSL": False, "EMAIL_USE_TLS": True}),
        ("YATZY_EMAIL_URL", "smtp://m?email_use_tls=False", {"EMAIL_USE_TLS": False}),
        ("YATZY_EMAIL_URL", "smtp://a@b.example:c@m", {"EMAIL_HOST_USER": "a@b.example"}),
        ("YATZY_EMAIL_URL", "filemail:////mail/a@b", {"EMAIL_FILE_PATH": "/mail/a@b"}),
    ],
)
def test_it_is_read_as_meant(read, name, value, meant):
    settings = read(**{name: value})
    assert {key: settings[key] for key in meant} == meant


def test_a_host_is_allowed_however_it_is_written(read):
    hosts = read(YATZY_ALLOWED_HOSTS="https://a.example/ B.example:81; *.c.example, fd00::1,*")
    assert hosts["ALLOWED_HOSTS"][3:] == ["a.example", "b.example", ".c.example", "[fd00::1]", "*"]


@pytest.mark.parametrize(
    ("address", "host", "name"),
    [
        ("postgres:///pond", "", "pond"),
        ("postgres://ada:x@//run/postgresql/pond", "/run/postgresql", "pond"),
        ("postgresql://ada:x@one:1,two:2/pond", "one,two", "pond"),
        ("postgres://ada:x@[::1]:1/pond@home", "::1", "pond@home"),
        ("postgres://db/pond?user=ada@home&sslrootcert=/etc/ca", "db", "pond"),
        ("sqlite:////srv/a@b/pond.db", "", "/srv/a@b/pond.db"),
    ],
)
def test_unusual_databases_are_still_found(read, address, host, name):
    database = read(DATABASE_URL=address)["DATABASES"]["default"]
    assert (database["HOST"], database["NAME"]) == (host, name)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://ada:hunter2@db/pond"),
        ("DATABASE_URL", "postgres://ada:hunter2/pond"),
        ("DATABASE_URL", "postgres://ada:hunter2@db"),
        ("DATABASE_URL", "postgres://ada:hunter2@[db/pond"),
        ("DATABASE_URL", "sqlite://pond.db"),
        ("REDIS_URL", "redis://:hunter2@cache:port/0"),
        ("REDIS_URL", "redis://:hunter2@cache/pond"),
        ("YATZY_EMAIL_URL", "smtp://ada:hunter2"),
        ("YATZY_EMAIL_URL", "smtp://ada:hunter2@"),
        ("YATZY_EMAIL_URL", "smtp://ada:hunter2@mail?tls=true"),
        ("YATZY_EMAIL_FROM", "Yatzy, the pond <a@pond.example>"),
        ("YATZY_SIGNUPS_OPEN", "open"),
        ("YATZY_PUBLIC_URL", "https://pond.example/yatzy"),
        ("YATZY_TRUSTED_PROXIES", "10.0.0.1/8"),
        ("YATZY_TRUSTED_PROXIES", "*,10.0.0.1"),
        ("YATZY_DATA_DIR", "$HOME/pond"),
        ("YATZY_DATA_DIR", f"{__file__}/pond"),
        ("YATZY_BOT_STEP_SECONDS", "nan"),
    ],
)
def test_it_stops_the_start(read, name, value):
    assert_stopped(read(**{name: value}), name)


def test_a_folder_whose_name_kept_its_quotes_is_still_used(read, tmp_path):
    (tmp_path / '"pond"').mkdir()
    assert read(YATZY_DATA_DIR='"pond"')["DATA_DIR"] == tmp_path / '"pond"'


def test_a_key_that_was_ignored_signs_nobody_out(read, client, settings, django_user_model):
    settings.SECRET_KEY = read()["SECRET_KEY"]
    client.force_login(django_user_model.objects.create_user("ada"))
    assert read(YATZY_SECRET_KEY="a-key")["SECRET_KEY_FALLBACKS"] == []

    upgraded = read(YATZY_SECRET_KEY="$a-key")
    settings.SECRET_KEY = upgraded["SECRET_KEY"]
    settings.SECRET_KEY_FALLBACKS = upgraded["SECRET_KEY_FALLBACKS"]
    assert settings.SECRET_KEY == "$a-key"
    assert client.get("/").wsgi_request.user.username == "ada"
