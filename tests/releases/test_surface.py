"""A program written against release 0684e4f keeps working."""

import json
import os
import pkgutil
import sys
from importlib import import_module
from unittest.mock import patch

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import get_commands
from django.db import transaction

import yatzy_site
from games.urls import socket_patterns
from tests.releases import kept
from tests.releases.surface import REQUIRED, options_of, parameters_of, plausible_path
from tests.releases.visiting import Visitor
from yatzy_site.celery import app

RELEASED = json.loads((kept.FOLDER / "surface.json").read_bytes())
SAMPLE_VALUES = {
    "DATABASE_URL": "postgres://yatzy:secret@localhost/yatzy",
    "REDIS_URL": "redis://localhost:6379/0",
    "YATZY_ALLOWED_HOSTS": "pond.example,lake.example",
    "YATZY_BOT_STEP_SECONDS": "0.5",
    "YATZY_CONTACT_EMAIL": "hops@pond.example",
    "YATZY_DATA_DIR": "{folder}/elsewhere",
    "YATZY_DEBUG": "true",
    "YATZY_EMAIL_FROM": "Hops <hops@pond.example>",
    "YATZY_EMAIL_URL": "smtp+tls://hops:secret@localhost:587",
    "YATZY_METRICS_TOKEN": "token",
    "YATZY_PUBLIC_URL": "http://pond.example",
    "YATZY_RATE_LIMIT_FACTOR": "2.5",
    "YATZY_REQUEST_SECONDS": "5",
    "YATZY_SECRET_KEY": "a key that is long enough, and has many different letters in it",
    "YATZY_SIGNUPS_OPEN": "false",
    "YATZY_TABLES_DIR": "{folder}",
    "YATZY_TIME_ZONE": "Europe/Stockholm",
    "YATZY_TRUSTED_PROXIES": "127.0.0.1,10.0.0.0/8",
}


def lost_routes(routes):
    """A form that is sent empty may be refused, but it must be there."""
    ids = {
        "game_id": kept.RECORDS["solo classic"]["id"],
        "pad_id": kept.PADS["jokers"]["path"].split("/")[2],
        "move": 2,
        "content_type_id": ContentType.objects.get(model="game").pk,
    }
    for route, method in routes.items():
        is_admin = route.startswith("/admin/")
        # Anew for each, since one of them signs out.
        person = Visitor(kept.SITE["cookies"]["Keeper" if is_admin else "Åsa"])
        send = getattr(person.client, method.lower())
        is_game = route.startswith(("/admin/r/", "/admin/games/"))
        admins = {"key": 1, "object_id": ids["game_id"] if is_game else 1}
        path = plausible_path(route, **ids | (admins if is_admin else {}))
        with transaction.atomic():
            status = send(path, follow=is_admin).status_code
            transaction.set_rollback(True)
        if status in (404, 405) or status >= 500:
            yield route


def test_routes(upgraded):
    assert upgraded.people["Keeper"].get("/admin/").status_code == 200
    probes = {"/healthz": "GET", "/api/v1/nowhere/": "GET", "/language/": "GET"}
    assert list(lost_routes(probes)) == ["/api/v1/nowhere/", "/language/"]
    assert set(lost_routes(RELEASED["routes"])) == set()
    assert upgraded.people["anyone"].get("/readyz").json().keys() >= {"database", "worker", "beat"}
    assert socket_patterns[0].resolve(f"ws{kept.path_of('lobby')}")


def has_fewer_choices(was, now):
    return now["choices"] and not (was["choices"] and {*was["choices"]} <= {*now["choices"]})


def broken_options(old, new):
    for name, was in old.items():
        now = new.get(name)
        if now is None or now["values"] != was["values"] or has_fewer_choices(was, now):
            yield name
    for name, now in new.items():
        if now["required"] and not old.get(name, {}).get("required"):
            yield name


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_commands(command):
    assert command in get_commands()
    assert list(broken_options(RELEASED["commands"][command], options_of(command))) == []


def test_a_broken_command_would_be_noticed():
    plain = {"values": None, "required": False, "choices": None}
    old = dict.fromkeys(["--kept", "--gone", "--flag", "--narrowed"], plain)
    new = {"--kept": plain, "--flag": plain | {"values": 0}, "--narrowed": plain | {"choices": [1]}}
    new |= {"--optional": plain, "--needed": plain | {"required": True}}
    assert list(broken_options(old, new)) == ["--gone", "--flag", "--narrowed", "--needed"]


def settings_with(folder, **variables):
    others = {
        name: module for name, module in sys.modules.items() if "yatzy_site.settings" not in name
    }
    with (
        patch.dict(os.environ, {"YATZY_DATA_DIR": str(folder)} | variables, clear=True),
        patch.dict(sys.modules, others, clear=True),
        patch.object(yatzy_site, "settings"),
    ):
        module = import_module("yatzy_site.settings")
    return {name: value for name, value in vars(module).items() if name.isupper()}


def test_each_variable_is_still_taken_and_changes_a_setting(tmp_path):
    usual = settings_with(tmp_path)
    values = {name: SAMPLE_VALUES[name].format(folder=tmp_path) for name in RELEASED["variables"]}
    values["YATZY_UNHEARD_OF"] = "1"
    ignored = [name for name in values if settings_with(tmp_path, **{name: values[name]}) == usual]
    assert ignored == ["YATZY_UNHEARD_OF"]


def takes_the_same_calls(old, new):
    """Parameters may be added, with defaults, where they move no other."""
    if old is None:
        return True
    if new is None or any(
        default == REQUIRED for name, _, default in new if name not in dict_of(old)
    ):
        return False
    for position, (name, kind, default) in enumerate(old):
        new_kind, new_default = dict_of(new).get(name, (None, None))
        if new_kind is None or default not in (REQUIRED, new_default):
            return False
        if kind != "KEYWORD_ONLY" and [[name, kind]] != [it[:2] for it in new[position:][:1]]:
            return False
    return True


def dict_of(parameters):
    return {name: (kind, default) for name, kind, default in parameters}


def broken_names(released, find):
    for name, parameters in released.items():
        try:
            if not takes_the_same_calls(parameters, parameters_of(find(name))):
                yield name
        except (ImportError, AttributeError, KeyError):
            yield name


def test_the_public_names_of_yatzy():
    assert "yatzy.pad:Pad.write_dice" in RELEASED["names"]
    assert list(broken_names(RELEASED["names"], pkgutil.resolve_name)) == []


def test_tasks_that_may_wait_in_a_queue():
    app.loader.import_default_modules()
    assert list(broken_names(RELEASED["tasks"], lambda name: app.tasks[name].run)) == []


def test_a_broken_name_would_be_noticed():
    today = {
        "same": lambda dice, keep=(), *, seat=0: None,
        "grown": lambda dice=(), keep=(), salt="", *, house="", seat=0: None,
        "renamed": lambda faces, keep=(), *, seat=0: None,
        "moved": lambda dice, salt="", keep=(), *, seat=0: None,
        "stricter": lambda dice, keep, *, seat=0: None,
        "needs more": lambda dice, keep=(), *, house, seat=0: None,
        "other default": lambda dice, keep=(), *, seat=1: None,
        "by keyword": lambda dice, *, keep=(), seat=0: None,
        "no function": 1,
    }
    released = dict.fromkeys([*today, "gone"], parameters_of(today["same"]))
    assert list(broken_names(released, today.__getitem__)) == list(released)[2:]
