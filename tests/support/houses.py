"""Seeded random house rules."""

from functools import cache
from random import Random

from yatzy.house import with_house
from yatzy.rules import RULES

# Half of them have jokers, where most can go wrong.
_SHEETS = ["classic", "scandinavian", "classic", "maxi", "classic", "forced-classic", "maxi"]
_SHEETS += ["classic", "forced-scandinavian"]
_BOTTOM_BOXES_OF_A_SMALL_SHEET = 3


def random_house(seed, *, small=False):
    """A sheet's key and its options. A small sheet is solved in a moment."""
    random, sheet = Random(seed), RULES[_SHEETS[seed % len(_SHEETS)]]

    def points():
        return random.choice([random.randint(1, 40), random.randint(1, 200)])

    choices = {
        "bonus": [0, points(), points()],
        "bonus_at": [random.randint(1, 21 * sheet.dice)],
        "alike": ["on", "on", "off"],
        "order": ["free", "forced", "top_first", "top_first"],
        "saved_throws": ["on", "off"],
    }
    bottom = [box.key for box in sheet.boxes[6:]]
    for key in bottom:
        choices[key] = [points(), "dice", f"{points()}+dice", "off"][: 3 if "yatzy" in key else 4]
    house = {key: random.choice(values) for key, values in choices.items() if random.random() < 0.5}
    if sheet.jokers:
        house["joker"] = random.choice(["forced", "scored", "scored", "free", "free", "none"])
        if house["joker"] != "none":
            house["extra_yatzy"] = random.choice([0, points(), 100])
    if small:
        others = [key for key in bottom if "yatzy" not in key]
        random.shuffle(others)
        house |= dict.fromkeys(others[_BOTTOM_BOXES_OF_A_SMALL_SHEET:], "off")
        if sheet.dice == 6 and seed % 4:
            house["saved_throws"] = "off"
    return sheet.key, {option: str(value) for option, value in house.items()}


def rules_with(key, house):
    return with_house(RULES[key], ",".join(map(":".join, house.items())))


@cache
def random_rules(seed, *, small=False):
    return rules_with(*random_house(seed, small=small))
