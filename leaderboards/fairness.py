"""Pearson's chi-squared test of whether every face is as likely."""

from collections import Counter
from math import erfc, exp, pi, sqrt

from yatzy.boxes import FACES

FEWEST_DICE = 60


def chance_of_as_uneven(faces: Counter[int]) -> float:
    """How often fair dice are at least this far from even."""
    expected = faces.total() / len(FACES)
    squares = sum((faces[face] - expected) ** 2 for face in FACES) / expected
    # The tail of the chi-squared distribution with five degrees of freedom.
    return erfc(sqrt(squares / 2)) + sqrt(2 * squares / pi) * exp(-squares / 2) * (1 + squares / 3)
