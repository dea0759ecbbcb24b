"""What a program can be written against, as plain data. An old release runs this too."""

import ast
import inspect
import pkgutil
import re
from enum import Enum
from importlib import import_module
from pathlib import Path

from django.contrib.auth import get_user_model
from django.core.management import BaseCommand, get_commands, load_command_class
from django.test import Client

import yatzy
from tests.bad_input.routes import path_of, routes
from yatzy_site.celery import app

REQUIRED = "required"
ROOT = Path(yatzy.__file__).parents[1]
_PLAUSIBLE = {
    "app_label": "daily",
    "day": "2026-12-22",
    "key": "classic",
    "language": "sv",
    "month": "2026-12",
    "period": "all",
    "rules_key": "classic",
    "username": "Bo",
}


def describe():
    app.loader.import_default_modules()
    tasks = sorted(name for name in app.tasks if not name.startswith("celery."))
    own = [name for name, app_name in get_commands().items() if (ROOT / app_name).is_dir()]
    admin = Client(headers={"host": "localhost"})
    admin.force_login(get_user_model().objects.create_superuser("Surveyor"))
    return {
        "routes": {route: _method_of(route, admin) for route in routes() if "<url>" not in route},
        "commands": {name: options_of(name) for name in sorted(own)},
        "variables": dict.fromkeys(_variables()),
        "tasks": {name: parameters_of(app.tasks[name].run) for name in tasks},
        "names": {name: parameters_of(pkgutil.resolve_name(name)) for name in _public_names()},
    }


def plausible_path(route, **values):
    return path_of(route, lambda name: (_PLAUSIBLE | values).get(name, 1))


def _method_of(route, client):
    path = plausible_path(route, game_id="a" * 16, pad_id="a" * 16)
    return "POST" if client.get(path).status_code == 405 else "GET"


def options_of(command):
    """By flag, or by number for a positional argument. Django's own options are left out."""
    parser = load_command_class(get_commands()[command], command).create_parser("", command)
    inherited = BaseCommand().create_parser("", command)._option_string_actions
    positionals = [action for action in parser._actions if not action.option_strings]
    actions = {str(number): action for number, action in enumerate(positionals)}
    return {
        name: {
            "values": action.nargs,
            "required": action.required,
            "choices": action.choices and sorted(action.choices),
        }
        for name, action in (actions | parser._option_string_actions).items()
        if name not in inherited
    }


def _variables():
    sources = " ".join(path.read_text() for path in (ROOT / "yatzy_site").rglob("*.py"))
    return sorted(set(re.findall(r'"(YATZY_[A-Z_]+|DATABASE_URL|REDIS_URL)"', sources)))


def parameters_of(thing):
    """[name, kind, default] for each. None for what is not the project's function or class."""
    is_own = inspect.isfunction(inspect.unwrap(thing)) or inspect.ismethod(thing)
    if inspect.isclass(thing):
        makers = (thing.__init__, thing.__new__)
        is_own = any(map(inspect.isfunction, makers)) and not issubclass(thing, Enum)
    if not is_own:
        return None
    return [
        [parameter.name, parameter.kind.name, _default_of(parameter)]
        for parameter in inspect.signature(thing).parameters.values()
    ]


def _default_of(parameter):
    if parameter.default is parameter.empty and not parameter.kind.name.startswith("VAR_"):
        return REQUIRED
    is_plain = isinstance(parameter.default, int | float | str | tuple | None)
    return repr(parameter.default) if is_plain else "optional"


def _public_names():
    """As `module:name` and `module:Class.member`."""
    for found in pkgutil.walk_packages(yatzy.__path__, "yatzy."):
        module = import_module(found.name)
        defined = _defined_in(ast.parse(inspect.getsource(module)))
        yield from (f"{found.name}:{name}" for name in [*defined, *getattr(module, "__all__", ())])


def _defined_in(node):
    for child in node.body:
        if isinstance(child, ast.ClassDef | ast.FunctionDef):
            names = [child.name]
        else:
            targets = getattr(child, "targets", [getattr(child, "target", None)])
            nodes = [part for target in filter(None, targets) for part in ast.walk(target)]
            names = [part.id for part in nodes if isinstance(part, ast.Name)]
        is_field = isinstance(child, ast.AnnAssign) and isinstance(node, ast.ClassDef)
        # A field is pinned as a parameter of its class.
        for name in [] if is_field else [name for name in names if not name.startswith("_")]:
            yield name
            if isinstance(child, ast.ClassDef):
                yield from (f"{name}.{member}" for member in _defined_in(child))
