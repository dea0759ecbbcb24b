"""Openings for sprints: sheets with only a few boxes left. No day's secret is used here."""

from collections.abc import Collection, Mapping
from random import Random
from statistics import median_low

from yatzy.boxes import FACES, Box, Number
from yatzy.errors import BadSetup
from yatzy.odds import scores_of
from yatzy.rules import Rules
from yatzy.setup import Setup
from yatzy.sheet import Sheet

_SHEETS_TRIED = 30
_THROWS_FOR_A_BOX = 25
"""The best of so many throws is about what a player gets out of a turn, and takes no bot."""


def typical_points(rules: Rules, box: Box) -> int:
    """What a box holds until the editor says otherwise. The top is on pace for the bonus."""
    if isinstance(box.needs, Number):
        return box.needs.face * max(1, round(rules.bonus_threshold / sum(FACES)))
    if box == rules.yatzy_box:
        return 0
    return median_low(filter(None, scores_of(box, rules.dice)))


def leaving_open(rules: Rules, keys: Collection[str], points: Mapping[str, int]) -> dict[str, int]:
    """The other boxes, each with the score nearest to `points` that dice can give in it."""

    def nearest(box: Box) -> int:
        wanted = points.get(box.key, typical_points(rules, box))
        return min(scores_of(box, rules.dice), key=lambda score: abs(score - wanted))

    return {box.key: nearest(box) for box in rules.boxes if box.key not in keys}


def drawn(rules: Rules, open_boxes: int, random: Random) -> Setup:
    """A likely sheet with some boxes rubbed out, if possible with the bonus at stake."""
    full = {box.key: _likely_points(rules, box, random) for box in rules.boxes}
    keys, count = list(full), min(open_boxes, len(full) - 1)
    found = [Setup(rules, tuple(leaving_open(rules, keys[-count:], full).items()))]
    for _ in range(_SHEETS_TRIED):
        opening = leaving_open(rules, random.sample(keys, count), full)
        try:
            found.append(Setup(rules, tuple(opening.items())))
        except BadSetup:
            continue  # The rules have an order of boxes.
    return max(reversed(found), key=lambda setup: _interest(setup.opening_sheet))


def _likely_points(rules: Rules, box: Box, random: Random) -> int:
    throws = (sorted(random.choices(FACES, k=rules.dice)) for _ in range(_THROWS_FOR_A_BOX))
    return max(box.score(tuple(dice)) for dice in throws)


def _interest(sheet: Sheet) -> tuple[bool, bool]:
    open_faces = sum(box.needs.face for box in sheet.open_boxes if isinstance(box.needs, Number))
    needed = sheet.rules.bonus_threshold - sheet.top_sum
    is_bonus_at_stake = open_faces < needed <= open_faces * (sheet.rules.dice - 1)
    return any(not box.is_top for box in sheet.open_boxes), is_bonus_at_stake


def highest_total(setup: Setup) -> int:
    """No game can end above it. With jokers, a sprint may not quite get there."""
    rules, sheet = setup.rules, setup.opening_sheet
    if not setup.opening:
        return rules.highest_score
    best = sum(max(sheet.possible_scores(box)) for box in sheet.open_boxes)
    bonus = rules.bonus - sheet.bonus if sheet.bonus_in_reach else 0
    yatzy = sheet[rules.yatzy_box.key]
    extra_yatzys = 0 if yatzy == 0 else len(sheet.open_boxes) - (yatzy is None)
    return sheet.total + best + bonus + extra_yatzys * rules.extra_yatzy_bonus
