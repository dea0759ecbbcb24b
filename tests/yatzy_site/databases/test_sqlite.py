"""One process's transactions take turns, and however one ends, the next gets its turn."""

import sqlite3
from contextlib import closing

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from yatzy_site import environment


@pytest.fixture
def pair(monkeypatch, tmp_path, django_db_blocker):
    """Two connections to one file, as two threads have."""
    monkeypatch.delenv("DATABASE_URL", raising=False)
    config = environment.database(tmp_path)
    config["OPTIONS"]["timeout"] = 0.05
    connections = ConnectionHandler({"default": config, "other": dict(config)})
    with django_db_blocker.unblock():
        yield connections["default"], connections["other"]
        connections.close_all()


def begin(database):
    """What `atomic` does."""
    database.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)


@pytest.mark.parametrize("ending", ["commit", "rollback", "close"])
def test_the_next_transaction_waits_in_the_queue_and_not_in_sqlite(pair, ending):
    first, second = pair
    sent = []
    second.ensure_connection()
    second.connection.set_trace_callback(sent.append)
    begin(first)
    with pytest.raises(OperationalError, match="locked"):
        begin(second)
    assert sent == []

    getattr(first, ending)()
    begin(second)
    assert sent == ["BEGIN IMMEDIATE"]


def test_a_transaction_that_another_process_kept_out_gives_up_its_turn(pair):
    first, second = pair
    first.ensure_connection()
    with closing(sqlite3.connect(first.settings_dict["NAME"])) as other_process:
        other_process.execute("BEGIN IMMEDIATE")
        with pytest.raises(OperationalError, match="locked"):
            begin(first)
    begin(second)
    assert second.connection.in_transaction
