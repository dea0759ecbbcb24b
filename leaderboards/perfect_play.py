"""Perfect play's mean in each box, measured from Hard's games by `manage.py measure_boxes`."""

import json
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import TypedDict

from yatzy.rules import RULES, Rules
from yatzy.simulation import Estimate, bot_game

FOLDER = Path(__file__).with_name("box_means")


class Measurement(TypedDict):
    games: int
    total: float
    standard_error: float
    """Of the total."""
    boxes: dict[str, float]


def measure(rules: Rules, secrets: Iterable[bytes]) -> Measurement:
    sheets = [bot_game(rules, ["hard"], secret).seats[0].sheet for secret in secrets]
    total, error = Estimate.of(sheet.total for sheet in sheets)
    return {
        "games": len(sheets),
        "total": round(total, 2),
        "standard_error": round(error, 2),
        "boxes": {
            box.key: round(fmean(sheet[box.key] or 0 for sheet in sheets), 2) for box in rules.boxes
        },
    }


def save(rules: Rules, measurement: Measurement, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{rules.key}.json"
    path.write_text(json.dumps(measurement, indent=2) + "\n")
    return path


def shipped(rules: Rules) -> Measurement | None:
    """None for a sheet that has not been measured, and for changed rules."""
    path = FOLDER / f"{rules.key}.json"
    return json.loads(path.read_text()) if rules == RULES.get(rules.key) and path.exists() else None
