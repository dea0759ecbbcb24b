"""The release's backup, restored by today's code into a database beside the tests' own."""

import shutil
from contextlib import contextmanager
from copy import deepcopy
from uuid import uuid4

import pytest
import time_machine
from django.conf import global_settings
from django.contrib.contenttypes.models import ContentType
from django.db import connections
from django.test import override_settings

from tests.releases import kept
from tests.releases.visiting import Visitor, manage, run_task, tasks_held, work_through


@contextmanager
def new_database(folder, copy_of=None):
    """Makes it the default database, and yields its name."""
    usual = connections["default"]
    settings = deepcopy(usual.settings_dict)
    settings["OPTIONS"].pop("pool", None)
    if usual.vendor == "sqlite":
        name = str(folder / "yatzy.db")
        if copy_of:
            shutil.copy(copy_of, name)
    else:
        name = f"released_{uuid4().hex}"
        with usual._nodb_cursor() as cursor:
            cursor.execute(f"CREATE DATABASE {name} TEMPLATE {copy_of or 'template1'}")
    connections["default"] = type(usual)(settings | {"NAME": name})
    ContentType.objects.clear_cache()
    try:
        yield name
    finally:
        connections["default"].close()
        connections["default"] = usual
        ContentType.objects.clear_cache()


@pytest.fixture(scope="session")
def restored(tmp_path_factory, django_db_blocker):
    """The data folder and the database's name."""
    folder = tmp_path_factory.mktemp("released")
    with (
        django_db_blocker.unblock(),
        time_machine.travel(kept.BACKED_UP_AT, tick=False),
        override_settings(DATA_DIR=folder, MEDIA_ROOT=folder / "uploads"),
        tasks_held(),
        new_database(folder) as name,
    ):
        manage("restore", kept.FOLDER / "backup.zip")
    return folder, name


class UpgradedSite:
    def __init__(self, clock, queued):
        self.clock, self.queued = clock, queued
        cookies = kept.SITE["cookies"] | {"anyone": {}}
        self.people = {name: Visitor(own) for name, own in cookies.items()}

    def reader_of(self, label):
        return self.people[kept.reader_of(label)]

    def seated_at(self, label):
        return [self.people.get(name) for name in kept.GAMES[label]["seats"]]

    def work(self, *tasks):
        """Runs these tasks, and all that waits or follows."""
        self.queued += [[task] for task in tasks]
        work_through(self.queued)

    def run_the_releases_tasks(self):
        for task in kept.SITE["queued"]:
            run_task(*task)
        # A migration may leave figures for the worker to count again.
        self.work("leaderboards.sweep")


@pytest.fixture
def upgraded(restored, tmp_path, django_db_blocker, settings):
    """A copy of the restored site, with the clock stopped at the moment of the backup."""
    folder, name = restored
    settings.ALLOWED_HOSTS = ["localhost"]
    settings.MEDIA_ROOT = folder / "uploads"
    settings.SECRET_KEY = (folder / "secret_key").read_text()
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    with (
        django_db_blocker.unblock(),
        time_machine.travel(kept.BACKED_UP_AT, tick=False) as clock,
        tasks_held() as queued,
        new_database(tmp_path, copy_of=name),
    ):
        yield UpgradedSite(clock, queued)
