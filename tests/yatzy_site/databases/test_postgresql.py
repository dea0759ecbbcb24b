"""Once PostgreSQL is back, so is the site: the very next request gets a connection."""

import time

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from tests.support.services import new_postgres
from yatzy_site import environment

pytestmark = pytest.mark.postgres_only


@pytest.fixture
def postgres():
    server = new_postgres()
    server.start()
    yield server
    server.stop()


@pytest.fixture
def database(postgres, monkeypatch, tmp_path, django_db_blocker):
    monkeypatch.setenv("DATABASE_URL", postgres.url)
    database = ConnectionHandler({"default": {}, "own": environment.database(tmp_path)})["own"]
    with django_db_blocker.unblock():
        assert answers(database)
        yield database
        database.close_pool()


def answers(database):
    """One request's use of the database."""
    try:
        with database.cursor() as cursor:
            return cursor.execute("SELECT 6").fetchone() == (6,)
    except OperationalError:
        return False
    finally:
        database.close()


def test_after_a_restart_that_left_the_pool_full_of_dead_connections(postgres, database):
    for connection in [database.pool.getconn() for _ in range(12)]:
        database.pool.putconn(connection)
    postgres.stop()
    postgres.start()
    assert [answers(database) for _ in range(13)] == [True] * 13


def test_after_an_outage_long_enough_for_retries_to_grow_rare(postgres, database):
    postgres.stop()
    # Between the tries that pauses of 1, 2, 4, 8 and 16 seconds would give.
    back_at = time.monotonic() + 20
    assert not answers(database)
    assert not answers(database)
    time.sleep(max(0, back_at - time.monotonic()))
    postgres.start()
    assert answers(database)
