"""The rules in the plainest code, sharing none with the engine. A sheet is a dict of points."""

from functools import cache
from itertools import combinations, combinations_with_replacement

TOP = ["ones", "twos", "threes", "fours", "fives", "sixes"]
GROUPS = {
    "one_pair": (2,),
    "two_pairs": (2, 2),
    "three_pairs": (2, 2, 2),
    "three_of_a_kind": (3,),
    "four_of_a_kind": (4,),
    "five_of_a_kind": (5,),
    "full_house": (3, 2),
    "castle": (3, 3),
    "tower": (4, 2),
    "yatzy": (5,),
    "maxi_yatzy": (6,),
}
CLASSIC_RUNS = {"small_straight": ["1234", "2345", "3456"], "large_straight": ["12345", "23456"]}
RUNS = {"small_straight": ["12345"], "large_straight": ["23456"], "full_straight": ["123456"]}
# The bottom boxes in order. One without a value pays the dice of its pattern.
BOTTOMS = {
    "classic": "three_of_a_kind:dice four_of_a_kind:dice full_house:25 small_straight:30"
    " large_straight:40 yatzy:50 chance:dice",
    "scandinavian": "one_pair two_pairs three_of_a_kind four_of_a_kind small_straight:15"
    " large_straight:20 full_house chance:dice yatzy:50",
    "maxi": "one_pair two_pairs three_pairs three_of_a_kind four_of_a_kind five_of_a_kind"
    " small_straight:15 large_straight:20 full_straight:21 full_house castle tower chance:dice"
    " maxi_yatzy:100",
}


@cache
def best_groups(dice, sizes, alike, used=()):
    """The highest sum of these groups, taking dice off the table for each, or None."""
    if not sizes:
        return 0
    sums = []
    for places in combinations(range(len(dice)), sizes[0]):
        face, *others = {dice[place] for place in places}
        if not others and (alike or face not in used):
            left = tuple(die for place, die in enumerate(dice) if place not in places)
            if (rest := best_groups(left, sizes[1:], alike, (*used, face))) is not None:
                sums.append(face * sizes[0] + rest)
    return max(sums, default=None)


class Referee:
    def __init__(self, key, house):
        family, is_forced = key.removeprefix("forced-"), key.startswith("forced-")
        bottom = dict(box.partition(":")[::2] for box in BOTTOMS[family].split())
        self.rule = {
            "bonus": {"classic": 35, "scandinavian": 50, "maxi": 100}[family],
            "bonus_at": 42 if is_forced else 84 if family == "maxi" else 63,
            "alike": "off",
            "order": "forced" if is_forced else "free",
            "saved_throws": "on" if family == "maxi" else "off",
            "joker": "forced" if family == "classic" else "none",
            "extra_yatzy": 100,
            **bottom,
            **house,
        }
        self.dice = 6 if family == "maxi" else 5
        self.runs = CLASSIC_RUNS if family == "classic" else RUNS
        self.boxes = TOP + [box for box in bottom if self.rule[box] != "off"]

    def pattern(self, box, dice):
        """The sum of the dice that make it, or None."""
        if box in GROUPS:
            return best_groups(tuple(sorted(dice)), GROUPS[box], self.rule["alike"] == "on")
        if box == "chance" or any(set(map(int, run)) <= set(dice) for run in self.runs[box]):
            return sum(dice)
        return None

    def score(self, box, dice, is_wild=False):
        if box in TOP:
            return sum(die for die in dice if die == TOP.index(box) + 1)
        matched = sum(dice) if is_wild else self.pattern(box, dice)
        if matched is None:
            return 0
        if not self.rule[box]:
            return matched
        return sum(sum(dice) if part == "dice" else int(part) for part in self.rule[box].split("+"))

    def plain_scores(self, box):
        """Those that need no Yatzy."""
        throws = combinations_with_replacement(range(1, 7), self.dice)
        return {self.score(box, dice) for dice in throws if len(set(dice)) > 1}

    def is_joker(self, sheet, dice):
        if self.rule["joker"] == "none" or len(set(dice)) > 1 or "yatzy" not in sheet:
            return False
        return self.rule["joker"] != "scored" or sheet["yatzy"] > 0

    def extra(self, sheet, dice):
        return int(self.rule["extra_yatzy"]) if self.is_joker(sheet, dice) and sheet["yatzy"] else 0

    def in_turn(self, sheet):
        boxes = [box for box in self.boxes if box not in sheet]
        if self.rule["order"] == "top_first" and set(boxes) & set(TOP):
            return [box for box in boxes if box in TOP]
        return boxes[:1] if self.rule["order"] == "forced" else boxes

    def options(self, sheet, dice):
        boxes, own = self.in_turn(sheet), TOP[dice[0] - 1]
        if not self.is_joker(sheet, dice):
            return {box: self.score(box, dice) for box in boxes}
        if self.rule["joker"] == "free":
            return {box: self.score(box, dice, is_wild=own in sheet) for box in boxes}
        if own in boxes:
            return {own: sum(dice)}
        bottom = {box: self.score(box, dice, is_wild=True) for box in boxes if box not in TOP}
        return bottom or dict.fromkeys(boxes, 0)

    def total(self, sheet):
        """Without extra Yatzys."""
        has_bonus = sum(sheet.get(box, 0) for box in TOP) >= int(self.rule["bonus_at"])
        return sum(sheet.values()) + has_bonus * int(self.rule["bonus"])
