"""Making a backup, while the site runs."""

import json
import os
import tempfile
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from yatzy_site.backup import layout


def write_backup(target: Path) -> int:
    """Returns the number of rows. The file appears only when it is whole."""
    if target.exists():
        raise layout.BackupError(f"{target} exists already. Choose a new name.")
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=f".{target.name}-") as folder:
        partial = Path(folder, target.name)
        partial.touch(mode=0o600)  # It holds every secret.
        with partial.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED) as archive:
                rows = _write_database(archive)
                _write_files(archive)
            file.flush()
            os.fsync(file.fileno())
        # Taking the name first spares a file that came meanwhile. FAT has no hard links for that.
        target.touch(mode=0o600, exist_ok=False)
        partial.replace(target)
    return rows


def _write_database(archive: ZipFile) -> int:
    with _one_moment():
        migrations = sorted(MigrationRecorder(connection).applied_migrations())
        if not migrations:
            raise layout.BackupError("There is no site in this database. Check the settings.")
        manifest = {"format": layout.FORMAT, "migrations": migrations}
        archive.writestr(layout.MANIFEST, json.dumps(manifest))
        return sum(_write_table(archive, model) for model in layout.models_after(migrations))


@contextmanager
def _one_moment() -> Iterator[None]:
    """Every read sees the same state, and no writer has to wait."""
    is_postgres = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ" if is_postgres else "BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write_table(archive: ZipFile, model: type[Model]) -> int:
    columns = [field.attname for field in model._meta.concrete_fields]
    rows = model._base_manager.order_by("pk").values_list(*columns)
    count = 0
    with archive.open(layout.table_file(model), "w", force_zip64=True) as file:
        file.write(json.dumps(columns).encode() + b"\n")
        for row in rows.iterator():
            file.write(json.dumps(row, default=_as_text).encode() + b"\n")
            count += 1
    return count


def _as_text(value: object) -> str:
    """As each kind of field reads it back."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _write_files(archive: ZipFile) -> None:
    for name in layout.KEPT_FILES:
        kept = settings.DATA_DIR / name
        for path in [kept, *kept.rglob("*")]:
            if path.is_file():
                archive.write(path, layout.FILES + path.relative_to(settings.DATA_DIR).as_posix())
