from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from yatzy_site.backup.layout import BackupError
from yatzy_site.backup.writing import write_backup


class Command(BaseCommand):
    help = "Write the database, the uploads and the secret key to one new file. The site may run."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="such as yatzy-backup.zip")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            rows = write_backup(Path(file))
        except (BackupError, OSError) as error:
            raise CommandError(error) from error
        self.stdout.write(f"Wrote {rows} rows to {file}. It holds secrets: keep it private.")
