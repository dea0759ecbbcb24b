"""Django's SQLite backend, with a queue for the transactions of one process."""

from threading import Lock

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_queues: dict[str, Lock] = {}


class DatabaseWrapper(base.DatabaseWrapper):
    """SQLite has one writer, and the others sleep for ever longer while latecomers overtake."""

    _turn: "Lock | None" = None

    def _start_transaction_under_autocommit(self) -> None:
        queue = _queues.setdefault(str(self.settings_dict["NAME"]), Lock())
        if not queue.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self._turn = queue
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._end_turn()
            raise

    def commit(self) -> None:
        super().commit()  # If this fails, a rollback follows.
        self._end_turn()

    def rollback(self) -> None:
        super().rollback()  # If this fails, the connection is closed.
        self._end_turn()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._end_turn()

    def _end_turn(self) -> None:
        turn, self._turn = self._turn, None
        if turn:
            turn.release()
