"""Django's PostgreSQL backend, with a pool that is ready again as soon as the server is."""

from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError


class DatabaseWrapper(base.DatabaseWrapper):
    """Stands in for CONN_HEALTH_CHECKS, which sleeps for seconds between dead connections."""

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        if pool := self.pool:  # type: ignore[attr-defined]
            try:
                pool.check_connection(connection)
            except OperationalError:
                pool.putconn(connection)
                # What cut one has probably cut the others.
                pool.check()
                return super().get_new_connection(conn_params)
        return connection
