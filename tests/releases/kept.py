"""What release 0684e4f left in its folder."""

import gzip
import json
from datetime import datetime
from pathlib import Path

FOLDER = Path(__file__).parent / "0684e4f"
SITE = json.loads((FOLDER / "site.json").read_bytes())
BACKED_UP_AT = datetime.fromisoformat(SITE["backed_up_at"])
GAMES, PADS, LINKS = SITE["games"], SITE["pads"], SITE["links"]
ANSWERS = json.loads(gzip.decompress((FOLDER / "answers.json.gz").read_bytes()))
"""[status, text] by person and path."""
EVERYTHING, GAMES_CSV = "/accounts/download/everything.json", "/accounts/download/games.csv"
MEMBERS = [name for name, answers in ANSWERS.items() if EVERYTHING in answers]


def path_of(label):
    return GAMES[label]["path"]


def reader_of(label):
    """The first of the game's players who still has cookies."""
    return next((name for name in GAMES[label]["seats"] if name in ANSWERS), "anyone")


def _records():
    for label, game in GAMES.items():
        status, text = ANSWERS[reader_of(label)][f"/api/v1{game['path']}"]
        if status == 200:
            yield label, json.loads(text)


RECORDS = dict(_records())
"""By label. A deleted member's own games have none."""
