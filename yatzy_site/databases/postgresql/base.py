"""Django's PostgreSQL backend, which soon knows when the server is away and when it is back."""

from contextlib import suppress
from functools import cache, partial
from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError
from psycopg_pool import ConnectionPool, PoolTimeout

from core.availability import Watch
from yatzy_site import databases
from yatzy_site.databases.postgresql.connection import ImpatientConnection

DOUBT_AFTER_SECONDS = 0.5
"""A longer wait may be for a slow statement or a frozen server. A probe tells which."""
PROBE_SECONDS = 2
LONGEST_STATEMENT_SECONDS = 30


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool[ImpatientConnection] | None

    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if pool_options := settings_dict["OPTIONS"].get("pool"):
            pool_options["connection_class"] = ImpatientConnection
        super().__init__(settings_dict, *args, **kwargs)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not (pool := self.pool):
            return super().get_new_connection(conn_params)
        if not databases.waits_are_limited:
            return self._uncut_connection(pool, conn_params)
        watch = _watch_of(pool)
        _require_present(watch)
        try:
            connection = self._uncut_connection(pool, conn_params)
        except PoolTimeout as error:
            watch.lost(error)
            raise
        connection.while_waiting = partial(_limit_statement, watch)
        return connection

    def _uncut_connection(self, pool: ConnectionPool[Any], conn_params: dict[str, Any]) -> Any:
        """Stands in for CONN_HEALTH_CHECKS, which costs every request a round trip."""
        connection = super().get_new_connection(conn_params)
        if not connection.was_cut():
            return connection
        pool.drain()  # What cut one has probably cut the others.
        pool.putconn(connection)
        return super().get_new_connection(conn_params)


@cache
def _watch_of(pool: ConnectionPool[ImpatientConnection]) -> Watch:
    return Watch("PostgreSQL", partial(_probe, pool))


def _require_present(watch: Watch) -> None:
    if watch.is_away:
        raise OperationalError("PostgreSQL is away")


def _limit_statement(watch: Watch, connection: ImpatientConnection, waited: float) -> None:
    if waited > DOUBT_AFTER_SECONDS:
        _require_present(watch)
        watch.doubt()
    if waited > LONGEST_STATEMENT_SECONDS:
        with suppress(OperationalError):  # Or the server would go on with it.
            connection.cancel_safe(timeout=PROBE_SECONDS)
        raise OperationalError(f"a statement took over {LONGEST_STATEMENT_SECONDS} seconds")


def _probe(pool: ConnectionPool[ImpatientConnection]) -> None:
    with pool.connection(timeout=PROBE_SECONDS) as connection:
        connection.while_waiting = _limit_probe
        try:
            pool.check_connection(connection)
        except OperationalError:
            pool.drain()
            raise


def _limit_probe(connection: ImpatientConnection, waited: float) -> None:
    if waited > PROBE_SECONDS:
        raise OperationalError(f"no answer in {PROBE_SECONDS} seconds")
