import re
import subprocess
import sys

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.accounts.test_lock_order import every_change
from tests.scorepad.support import start_pad
from tests.support.people import Person

LIST_HOOKS = """
import sys, django
from yatzy_site import settings

if sys.argv[1] == "reversed":
    settings.INSTALLED_APPS.reverse()
django.conf.settings.configure(**{n: v for n, v in vars(settings).items() if n.isupper()})
django.setup()

from core import hooks

print(next(iter(django.apps.apps.app_configs)))
for name in hooks.__annotations__:
    parts = getattr(hooks, name)
    print(name, *(getattr(it, "kind", "") or f"{it.__module__}.{it.__name__}" for it in parts))
"""
LOCK_ORDER = [
    "leaderboards_writerlock",
    "scorepad_scorepad",
    "games_ticket",
    "games_game",
    "accounts_player",
]


def hooks_with_apps(order):
    command = [sys.executable, "-c", LIST_HOOKS, order]
    return subprocess.check_output(command, text=True, cwd=settings.ASSETS_DIR).splitlines()


def test_the_hooks_do_not_depend_on_the_order_of_the_apps():
    first_app, *usual = hooks_with_apps("usual")
    other_first_app, *turned = hooks_with_apps("reversed")
    assert first_app != other_first_app
    assert turned == usual
    assert usual
    assert all(len(line.split()) > 1 for line in usual)


@pytest.mark.postgres_only
@every_change
def test_a_change_to_a_player_first_takes_its_locks_in_the_stated_order(db, change):
    guest = Person()
    guest.start()
    start_pad(guest)
    with CaptureQueriesContext(connection) as queries:
        change(guest.player)
    locking = [query["sql"] for query in queries if re.search("FOR (NO KEY )?UPDATE", query["sql"])]
    assert [re.search(r'FROM "(\w+)"', sql)[1] for sql in locking[:5]] == LOCK_ORDER
