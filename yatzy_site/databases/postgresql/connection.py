"""A connection that can stop waiting.

The kernel of a frozen server still acknowledges what it is sent, so neither a statement timeout
nor TCP's keepalives would end the wait.
"""

import time
from collections.abc import Callable
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen

T = TypeVar("T")


class ImpatientConnection(psycopg.Connection[Any]):
    while_waiting: Callable[["ImpatientConnection", float], None] | None = None
    """Is told the seconds waited so far, and raises `OperationalError` to give up."""

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        """Every exchange with the server passes through here."""
        try:
            return super().wait(self._timed(gen), *args, **kwargs)
        except psycopg.InternalError as error:
            # A server that can't write its log stops, and tells whoever was committing.
            if error.diag.severity_nonlocalized in ("FATAL", "PANIC"):
                raise psycopg.OperationalError(str(error)) from error
            raise

    def _timed(self, exchange: PQGen[T]) -> PQGen[T]:
        started = time.monotonic()
        try:
            wanted = next(exchange)
            while True:
                # psycopg resumes this ten times a second, whether or not the socket is ready.
                ready = yield wanted
                if not ready and self.while_waiting:
                    try:
                        self.while_waiting(self, time.monotonic() - started)
                    except psycopg.OperationalError:
                        self.pgconn.finish()  # The answer may yet come, so it is of no more use.
                        raise
                wanted = exchange.send(ready)
        except StopIteration as done:
            result: T = done.value
            return result

    def was_cut(self) -> bool:
        """Whether the server has closed it. This reads what has come, and makes no round trip."""
        try:
            self.pgconn.consume_input()  # The server's farewell.
            self.pgconn.consume_input()  # The end of the stream.
        except psycopg.OperationalError:
            return True
        return False
