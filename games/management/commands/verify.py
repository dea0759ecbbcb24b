import json
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from accounts.names import MAX_NAME_LENGTH
from core.refusals import in_words
from core.text import tidy
from yatzy.errors import BadRecord
from yatzy.replay import replay

MAX_FILE_MB = 5


class Command(BaseCommand):
    help = "Check a downloaded game record: its secret, every die and every score."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help=f"a JSON record of at most {MAX_FILE_MB} MB")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        record = _read(Path(file))
        try:
            game = replay(record)
        except BadRecord as error:
            raise CommandError(f"{file}: {in_words(error)}") from error
        if record.get("secret") is None:
            raise CommandError(
                _(
                    "The scores add up, but the dice can’t be checked: this record has no secret. "
                    "Download it again when the game is over."
                )
            )
        throws = sum(entry["type"] == "roll" for entry in record["moves"])
        verdict = _("Verified: all %(throws)d throws follow from the secret, and the scores agree.")
        self._say(verdict % {"throws": throws})
        self._say(_("Commitment: %(hash)s") % {"hash": record["commitment"]})
        if house := game.setup.house:
            self._say(_("House rules: %(house)s") % {"house": house})
        if opening := ", ".join(f"{box} {points}" for box, points in game.setup.opening):
            self._say(_("Filled before play began: %(boxes)s") % {"boxes": opening})
        for claims, seat in zip(record["seats"], game.seats, strict=True):
            name = tidy(str(claims.get("name") or ""))[:MAX_NAME_LENGTH]
            self._say(f"{seat.sheet.total:5}  {name}")

    def _say(self, line: str) -> None:
        """Redirected on Windows, the output has no room for most letters and all emoji."""
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        self.stdout.write(line.encode(encoding, "replace").decode(encoding))


def _read(file: Path) -> Any:
    limit = MAX_FILE_MB * 1024 * 1024
    try:
        with file.open("rb") as stream:
            content = stream.read(limit + 1)
    except OSError as error:
        raise CommandError(f"{file}: {error.strerror}") from error
    if len(content) > limit:
        problem = _("A record is at most %(limit)d MB.") % {"limit": MAX_FILE_MB}
        raise CommandError(f"{file}: {problem}")
    try:
        return _parse(content)
    except (ValueError, RecursionError) as error:
        problem = _("This is not a game record in JSON (%(error)s).") % {"error": error}
        raise CommandError(f"{file}: {problem}") from error


def _parse(content: bytes) -> Any:
    try:
        # Given bytes, json copes with a BOM and with UTF-16.
        return json.loads(content)
    except UnicodeDecodeError:
        # Saved as "ANSI". Only names go beyond ASCII, so a wrong guess changes no verdict.
        return json.loads(content.decode("cp1252", "replace"))
