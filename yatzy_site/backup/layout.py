"""What a backup holds. It is a zip file."""

from collections.abc import Iterable

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

FORMAT = 1
MANIFEST = "manifest.json"
"""The format, and the migrations that had been applied."""
TABLES = "tables/"
"""A file for each table: its column names on the first line, then a row a line, all in JSON."""
FILES = "files/"
"""The parts of the data folder that can't be made again."""
KEPT_FILES = ("secret_key", "uploads")


class BackupError(Exception):
    pass


def models_after(migrations: Iterable[tuple[str, str]]) -> list[type[Model]]:
    """The models as they were when just these migrations had run, whatever the code says now."""
    loader, nodes = MigrationLoader(connection), list(migrations)
    if unknown := [node for node in nodes if node not in loader.graph.nodes]:
        name = ".".join(unknown[0])
        raise BackupError(f"This data is from a newer release (it has {name}). Upgrade first.")
    models = loader.project_state(nodes).apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def table_file(model: type[Model]) -> str:
    return f"{TABLES}{model._meta.db_table}.jsonl"
