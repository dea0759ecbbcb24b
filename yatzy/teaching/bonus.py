"""What the top bonus asks of a sheet."""

from math import ceil

from yatzy.boxes import FACES
from yatzy.rules import Rules
from yatzy.sheet import Sheet


def is_at_stake(sheet: Sheet) -> bool:
    return sheet.rules.bonus > 0 and sheet.bonus_in_reach and not sheet.bonus


def even_share(rules: Rules) -> int:
    """So many dice in every top box reach the bonus."""
    return ceil(rules.bonus_threshold / sum(FACES))


def missing(sheet: Sheet) -> int:
    return max(sheet.rules.bonus_threshold - sheet.top_sum, 0)
