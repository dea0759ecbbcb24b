"""What games add up to. One game's figures and a lifetime's have the same shape."""

import json
import statistics
from collections import Counter
from dataclasses import dataclass, field
from math import erfc, exp, pi, sqrt
from pathlib import Path
from typing import Any, Self

from yatzy.boxes import FACES
from yatzy.rules import RULES, Rules

FEWEST_DICE = 60
BOX_MEANS = Path(__file__).with_name("box_means")


@dataclass
class Figures:
    counts: Counter[str] = field(default_factory=Counter)
    """games, given_up, contests, wins, sheets, bonuses and yatzys.

    Contests are games with an opponent. Sheets are those that `boxes` adds up.
    """
    scores: Counter[int] = field(default_factory=Counter)
    """How often each total was reached."""
    boxes: Counter[str] = field(default_factory=Counter)
    faces: Counter[int] = field(default_factory=Counter)
    feats: Counter[str] = field(default_factory=Counter)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        def numbered(name: str) -> Counter[int]:
            return Counter({int(key): count for key, count in data.get(name, {}).items()})

        return cls(
            counts=Counter(data.get("counts")),
            scores=numbered("scores"),
            boxes=Counter(data.get("boxes")),
            faces=numbered("faces"),
            feats=Counter(data.get("feats")),
        )

    def to_json(self) -> dict[str, dict[str, int]]:
        return {
            name: {str(key): count for key, count in sorted(counter.items()) if count}
            for name, counter in vars(self).items()
            if counter.total()
        }

    def add(self, other: "Figures") -> None:
        for name, counter in vars(self).items():
            counter.update(getattr(other, name))

    @property
    def best(self) -> int | None:
        return max(self.scores, default=None)

    @property
    def mean(self) -> float | None:
        return statistics.fmean(self.scores.elements()) if self.scores else None

    @property
    def median(self) -> float | None:
        return statistics.median(self.scores.elements()) if self.scores else None


def chance_of_as_uneven(faces: Counter[int]) -> float:
    """How often fair dice are at least this far from even, by Pearson's chi-squared test."""
    expected = faces.total() / len(FACES)
    squares = sum((faces[face] - expected) ** 2 for face in FACES) / expected
    # The tail of the chi-squared distribution with five degrees of freedom.
    return erfc(sqrt(squares / 2)) + sqrt(2 * squares / pi) * exp(-squares / 2) * (1 + squares / 3)


def perfect_box_means(rules: Rules) -> dict[str, float]:
    """As `manage.py measure_boxes` found them. Empty for an unmeasured sheet or changed rules."""
    path = BOX_MEANS / f"{rules.key}.json"
    is_measured = rules == RULES.get(rules.key) and path.exists()
    return json.loads(path.read_text())["boxes"] if is_measured else {}
