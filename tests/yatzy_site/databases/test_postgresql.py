"""The site waits briefly for a PostgreSQL that is away, and is back as soon as that is."""

import time

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from tests.support.services import new_postgres, wait_for
from yatzy_site import databases, environment
from yatzy_site.databases.postgresql import base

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


@pytest.fixture
def serving(monkeypatch):
    monkeypatch.setattr(databases, "waits_are_limited", True)
    monkeypatch.setattr(base, "PROBE_SECONDS", 1)


def ask(database, statement="SELECT 6"):
    """One request's use of the database."""
    try:
        with database.cursor() as cursor:
            return cursor.execute(statement).fetchone()[0]
    finally:
        database.close()


def answers(database):
    try:
        return ask(database) == 6
    except OperationalError:
        return False


def test_a_frozen_server_is_waited_for_once(serving, postgres, database):
    with postgres.frozen():
        assert not answers(database)
        checkouts = database.pool.get_stats()["requests_num"]
        assert [answers(database) for _ in range(50)] == [False] * 50
        # Only the probe asks.
        assert database.pool.get_stats()["requests_num"] - checkouts < 10
    wait_for(lambda: answers(database))


def test_a_stopped_server_is_waited_for_once(serving, postgres, database):
    postgres.stop()
    assert not answers(database)
    with pytest.raises(OperationalError, match="is away"):
        ask(database)
    postgres.start()
    wait_for(lambda: answers(database))


def test_a_slow_statement_is_no_outage_but_has_an_end(serving, database, monkeypatch):
    monkeypatch.setattr(base, "LONGEST_STATEMENT_SECONDS", 3.5)
    assert ask(database, "SELECT 6 FROM pg_sleep(2.5)") == 6
    monkeypatch.setattr(base, "LONGEST_STATEMENT_SECONDS", 0.2)
    with pytest.raises(OperationalError, match="took over"):
        ask(database, "SELECT 6 FROM pg_sleep(600)")
    asleep = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
    wait_for(lambda: ask(database, asleep) == 0)


def test_a_command_waits_for_as_long_as_it_takes(database, monkeypatch):
    monkeypatch.setattr(base, "LONGEST_STATEMENT_SECONDS", 0.1)
    assert ask(database, "SELECT 6 FROM pg_sleep(0.4)") == 6


def test_taking_a_connection_needs_no_answer_from_the_server(serving, postgres, database):
    with postgres.frozen():
        database.ensure_connection()
        assert not database.connection.closed
    assert answers(database)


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


def test_a_server_that_panics_in_a_commit_is_an_outage(postgres, database):
    with postgres.on_a_full_disk(), pytest.raises(OperationalError):
        ask(database, "SELECT pg_logical_emit_message(true, 'only', 'the log is written')")
    wait_for(lambda: answers(database))
