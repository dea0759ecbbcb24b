"""Bringing a backup into an empty database."""

import json
import shutil
import zlib
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from yatzy_site.backup import layout

_ROWS_AT_A_TIME = 2000


def restore_backup(source: Path) -> int:
    """Returns the number of rows. Nothing that exists in the database is ever overwritten."""
    if connection.introspection.table_names():
        raise layout.BackupError(
            "This database is in use. Restore into an empty one: set YATZY_DATA_DIR to a new "
            "folder, or DATABASE_URL to a new database."
        )
    try:
        with ZipFile(source) as archive:
            return _restore(archive)
    except (BadZipFile, zlib.error) as error:
        raise layout.BackupError(f"{source} is not a backup, or is damaged: {error}") from error


def _restore(archive: ZipFile) -> int:
    migrations = _migrations_of(archive)
    models = layout.models_after(migrations)
    if missing := {*map(layout.table_file, models)} - {*archive.namelist()}:
        raise BadZipFile(f"it lacks {min(missing)}")
    # The latest of each app, so that no migration is asked to go backward.
    MigrationExecutor(connection).migrate(list(dict(migrations).items()))
    with transaction.atomic(), connection.cursor() as cursor:
        tables = [model._meta.db_table for model in models]
        # Migrations may have made rows of their own, which the backup has too.
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
        rows = sum(_read_table(archive, model) for model in models)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    _read_files(archive)
    call_command("migrate", interactive=False, verbosity=0)
    return rows


def _migrations_of(archive: ZipFile) -> list[tuple[str, str]]:
    if damaged := archive.testzip():
        raise BadZipFile(f"{damaged} does not match its checksum")
    try:
        manifest = json.loads(archive.read(layout.MANIFEST))
        if manifest["format"] != layout.FORMAT:
            raise layout.BackupError("This backup is from a newer release. Upgrade first.")
        return sorted((str(app), str(name)) for app, name in manifest["migrations"])
    except (KeyError, TypeError, ValueError) as error:
        raise BadZipFile(f"it has no readable {layout.MANIFEST}") from error


def _read_table(archive: ZipFile, model: type[Model]) -> int:
    fields = {field.attname: field for field in model._meta.concrete_fields}
    for field in fields.values():
        # These would stamp restored rows with the present time.
        vars(field).update(auto_now=False, auto_now_add=False)
    count = 0
    with archive.open(layout.table_file(model)) as file:
        columns = json.loads(file.readline())
        while lines := list(islice(file, _ROWS_AT_A_TIME)):
            rows = (zip(columns, json.loads(line), strict=True) for line in lines)
            values = ({name: fields[name].to_python(value) for name, value in row} for row in rows)
            count += len(model._base_manager.bulk_create(model(**row) for row in values))
    return count


def _read_files(archive: ZipFile) -> None:
    for name in archive.namelist():
        path = (settings.DATA_DIR / name.removeprefix(layout.FILES)).resolve()
        is_kept = any(path.is_relative_to(settings.DATA_DIR / kept) for kept in layout.KEPT_FILES)
        if name.startswith(layout.FILES) and is_kept and not name.endswith("/"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
            with archive.open(name) as stored, path.open("wb") as file:
                shutil.copyfileobj(stored, file)
