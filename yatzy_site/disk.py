"""Whether there is room to store a move. Reads and the smallest writes still work without it."""

import errno
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryFile

from django.conf import settings
from django.db import ProgrammingError, connection

from core.availability import Watch

# A quota or a limit on a file's size shows as an error of input or output.
_SQLITE_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
_POSTGRESQL_NO_ROOM = "53100"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_TRIAL_BYTES = 64 * 1024


def is_full(error: BaseException) -> bool:
    """Whether this error means a full disk. If it is the database's, that is also noted."""
    if (
        getattr(error.__cause__, "sqlite_errorcode", None) in _SQLITE_NO_ROOM
        or getattr(error.__cause__, "sqlstate", None) == _POSTGRESQL_NO_ROOM
    ):
        DATABASE_ROOM.lost(error)
        return True
    return isinstance(error, OSError) and error.errno in _NO_ROOM


def data_folder_has_room() -> bool:
    try:
        _write_trial_file(settings.DATA_DIR)
    except OSError:
        return False
    return True


def _write_trial_file(folder: Path) -> None:
    with TemporaryFile(dir=folder) as file:
        file.write(bytes(_TRIAL_BYTES))


def _write_beside_the_database() -> None:
    if connection.vendor == "sqlite":
        _write_trial_file(Path(connection.settings_dict["NAME"]).parent)
        return
    # Its disk may be another machine's. A row of one number takes 36 bytes.
    rows = f"SELECT generate_series(1, {_TRIAL_BYTES // 36})"
    # A user who may make no such table learns nothing here, and the next move will tell.
    with suppress(ProgrammingError), closing(connection), connection.cursor() as cursor:
        cursor.execute(f"CREATE TEMPORARY TABLE trial ON COMMIT DROP AS {rows}")


DATABASE_ROOM = Watch("Disk space", _write_beside_the_database)
