from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from yatzy_site.backup.layout import BackupError
from yatzy_site.backup.restoring import restore_backup


class Command(BaseCommand):
    help = "Bring a backup into an empty database, SQLite or PostgreSQL, and migrate it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file that the backup command wrote")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            self.stdout.write(f"Restored {restore_backup(Path(file))} rows.")
        except (BackupError, OSError) as error:
            raise CommandError(error) from error
