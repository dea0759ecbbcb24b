"""House rules: changes to a sheet, written as `option:value` pairs such as `bonus:25,yatzy:60`."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from yatzy.boxes import FACES, Sum
from yatzy.errors import BadSetup
from yatzy.rules import RULES, Rules
from yatzy.words import gettext_noop, in_runs

MOST_POINTS = 200
LONGEST_TEXT = 600

# The field of `Rules` that an option sets. Every other option is a box's key.
_FIELDS = {
    "bonus": "bonus",
    "bonus_at": "bonus_threshold",
    "order": "forced",
    "saved_throws": "saves_throws",
    "joker": "jokers",
    "extra_yatzy": "extra_yatzy_bonus",
}


def options_of(sheet: Rules) -> dict[str, dict[str, Any]]:
    """What each value of each option means. The options are in their canonical order."""
    options = {"bonus": _numbers(0, MOST_POINTS), "bonus_at": _numbers(1, sum(FACES) * sheet.dice)}
    for box in sheet.boxes:
        if not box.is_top:
            off = {} if box == sheet.yatzy_box else {"off": None}
            options[box.key] = _numbers(1, MOST_POINTS) | {"dice": Sum.ALL} | off
    options["order"] = {"free": False, "forced": True}
    options["saved_throws"] = {"on": True, "off": False}
    if sheet.jokers:
        options["joker"] = {"forced": True, "none": False}
        options["extra_yatzy"] = _numbers(0, MOST_POINTS)
    return options


def with_house(sheet: Rules, text: str) -> Rules:
    """The sheet with these house rules, under its own key and name. Raises `BadSetup`."""
    if len(text) > LONGEST_TEXT:
        problem = gettext_noop("House rules can have at most %(most)d characters.")
        raise BadSetup(problem, most=LONGEST_TEXT)
    pairs = [pair.partition(":") for pair in "".join(text.lower().split()).split(",") if pair]
    if not pairs:
        return sheet
    options, chosen = options_of(sheet), {}
    for option, _, value in pairs:
        if option not in options:
            problem = gettext_noop('This sheet has no house rule "%(option).40s".')
            raise BadSetup(problem, option=ascii(option)[1:-1])
        if option in chosen:
            problem = gettext_noop('The house rule "%(option)s" is given twice.')
            raise BadSetup(problem, option=option)
        if value not in options[option]:
            problem = gettext_noop('The house rule "%(option)s" takes %(values)s.')
            raise BadSetup(problem, option=option, values=_listed(options[option]))
        chosen[option] = options[option][value]
    rules = _changed(sheet, chosen)
    return sheet if rules == sheet else rules


def house_of(rules: Rules) -> str:
    """How the rules differ from the sheet whose key they have. Empty if they play like it.

    Raises `BadSetup` if no house rules can say it.
    """
    if RULES.get(rules.key) == rules:
        return ""
    if rules.key in RULES and rules_of(rules.key, text := _written(rules.key, rules)) == rules:
        return text
    raise BadSetup(gettext_noop("These rules can’t be written as a sheet and its house rules."))


def rules_of(key: str, house: str) -> Rules:
    """Rules as they are stored and recorded."""
    return _read(key, house) if house else RULES[key]


# Every move reads and writes its game's rules, which takes milliseconds without these caches.
@lru_cache(maxsize=256)
def _read(key: str, house: str) -> Rules:
    return with_house(RULES[key], house)


@lru_cache(maxsize=256)
def _written(key: str, rules: Rules) -> str:
    """An option is written only if the sheet's own value for it would change the play."""
    sheet = RULES[key]
    usual = _settings(sheet)
    own = dict.fromkeys(usual) | _settings(rules)
    return ",".join(
        f"{option}:{value}"
        for option, values in options_of(sheet).items()
        if _changed(sheet, own | {option: usual[option]}) != rules
        for value, meaning in values.items()
        if meaning == own[option]
    )


def _settings(rules: Rules) -> dict[str, Any]:
    fields = {option: getattr(rules, field) for option, field in _FIELDS.items()}
    return fields | {box.key: box.pays for box in rules.boxes}


def _changed(sheet: Rules, settings: Mapping[str, Any]) -> Rules:
    boxes = (replace(box, pays=settings.get(box.key, box.pays)) for box in sheet.boxes)
    fields = {field: settings[option] for option, field in _FIELDS.items() if option in settings}
    return replace(sheet, boxes=tuple(box for box in boxes if box.pays is not None), **fields)


def _numbers(least: int, most: int) -> dict[str, Any]:
    return {str(number): number for number in range(least, most + 1)}


def _listed(values: Mapping[str, Any]) -> str:
    numbers = in_runs(int(value) for value in values if value.isdigit())
    return ", ".join(filter(None, [numbers, *(value for value in values if not value.isdigit())]))
