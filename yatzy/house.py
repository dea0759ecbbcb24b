"""House rules: changes to a sheet, written as `option:value` pairs such as `bonus:25,yatzy:60`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from yatzy.boxes import FACES, Box, Groups, PlusDice, Sum
from yatzy.errors import BadSetup
from yatzy.jokers import JokerRule
from yatzy.rules import CLASSIC, MAXI, RULES, SCANDINAVIAN, Rules
from yatzy.words import gettext_noop, in_runs

MOST_POINTS = 200
LONGEST_TEXT = 600
_UNWRITABLE = gettext_noop("These rules can’t be written as a sheet and its house rules.")


@dataclass(frozen=True)
class ReadyMade:
    """House rules that are offered by name."""

    key: str
    name: str
    sheet: Rules
    house: str
    """In its canonical spelling."""
    common_in: str = ""

    @property
    def rules(self) -> Rules:
        return rules_of(self.sheet.key, self.house)


READY_MADE = (
    ReadyMade(
        "maxi-50-at-75",
        gettext_noop("Maxi, bonus 50 at 75"),
        MAXI,
        "bonus:50,bonus_at:75",
        gettext_noop("Common in Sweden"),
    ),
    ReadyMade(
        "six-dice-18-boxes",
        gettext_noop("Six dice, 18 boxes"),
        MAXI,
        "bonus:50,five_of_a_kind:off,full_straight:30,tower:off,saved_throws:off",
        gettext_noop("Common in Denmark"),
    ),
    ReadyMade(
        "yatzy-plus-dice",
        gettext_noop("Yatzy plus its dice"),
        SCANDINAVIAN,
        "yatzy:50+dice",
        gettext_noop("Common in Denmark and Finland"),
    ),
    ReadyMade(
        "five-dice-saved-throws",
        gettext_noop("Five dice with saved throws"),
        SCANDINAVIAN,
        "saved_throws:on",
        gettext_noop("Common in Finland"),
    ),
    ReadyMade("no-jokers", gettext_noop("No jokers"), CLASSIC, "joker:none"),
)


def options_of(sheet: Rules) -> dict[str, dict[str, Any]]:
    """What each value of each option means. The options are in their canonical order."""
    options = {"bonus": _numbers(0, MOST_POINTS), "bonus_at": _numbers(1, sum(FACES) * sheet.dice)}
    points = _numbers(1, MOST_POINTS)
    plus_dice = {f"{text}+dice": PlusDice(number) for text, number in points.items()}
    for box in sheet.boxes:
        if not box.is_top:
            off = {} if box == sheet.yatzy_box else {"off": None}
            options[box.key] = points | {"dice": Sum.ALL} | plus_dice | off
    options["alike"] = {"on": True, "off": False}
    options["order"] = {order: order for order in ("free", "forced", "top_first")}
    options["saved_throws"] = {"on": True, "off": False}
    if sheet.jokers:
        options["joker"] = {rule.value: rule for rule in JokerRule} | {"none": None}
        options["extra_yatzy"] = _numbers(0, MOST_POINTS)
    return options


def settings_of(rules: Rules) -> dict[str, Any]:
    """What each option is in these rules, as `options_of` means it. A box that is off is absent."""
    return {
        "bonus": rules.bonus,
        "bonus_at": rules.bonus_threshold,
        **{box.key: box.pays for box in rules.boxes if not box.is_top},
        "alike": rules.alike,
        "order": "forced" if rules.forced else "top_first" if rules.top_first else "free",
        "saved_throws": rules.saves_throws,
        "joker": rules.joker_rule if rules.jokers else None,
        "extra_yatzy": rules.extra_yatzy_bonus,
    }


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
    settings = settings_of(sheet) | chosen
    if not settings["joker"] and settings["extra_yatzy"] not in (0, sheet.extra_yatzy_bonus):
        problem = gettext_noop('The house rules "%(one)s" and "%(other)s" contradict each other.')
        raise BadSetup(problem, one="joker:none", other=f"extra_yatzy:{settings['extra_yatzy']}")
    rules = _changed(sheet, settings)
    return sheet if rules == sheet else rules


def house_of(rules: Rules) -> str:
    """How the rules differ from the sheet whose key they have. Empty if they play like it.

    Raises `BadSetup` if no house rules can say it.
    """
    if RULES.get(rules.key) == rules:
        return ""
    if rules.key in RULES and rules_of(rules.key, text := _written(rules.key, rules)) == rules:
        return text
    raise BadSetup(_UNWRITABLE)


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
    usual, options = settings_of(sheet), options_of(sheet)
    own = dict.fromkeys(usual) | settings_of(rules)
    # From the end, so that "joker:none" is kept where "extra_yatzy:0" says the same.
    for option in reversed(options):
        if _changed(sheet, own | {option: usual[option]}) == rules:
            own[option] = usual[option]
    return ",".join(
        f"{option}:{_spelling(rules, option, own[option], values)}"
        for option, values in options.items()
        if own[option] != usual[option]
    )


def _spelling(rules: Rules, option: str, setting: Any, values: Mapping[str, Any]) -> str:
    """The first value that plays like the setting. Raises `BadSetup` if none does."""

    def plainest(meaning: Any) -> Any:
        if meaning is None or option not in rules.box_index:
            return meaning
        return rules.plainest_pay(replace(rules.box(option), pays=meaning))

    wanted = plainest(setting)
    for value, meaning in values.items():
        if plainest(meaning) == wanted:
            return value
    raise BadSetup(_UNWRITABLE)


def _changed(sheet: Rules, settings: Mapping[str, Any]) -> Rules:
    def changed(box: Box) -> Box:
        needs = box.needs
        if isinstance(needs, Groups) and len(needs.sizes) > 1:
            needs = replace(needs, alike=settings["alike"])
        return box if box.is_top else replace(box, needs=needs, pays=settings[box.key])

    return replace(
        sheet,
        boxes=tuple(changed(box) for box in sheet.boxes if box.is_top or settings[box.key]),
        bonus=settings["bonus"],
        bonus_threshold=settings["bonus_at"],
        forced=settings["order"] == "forced",
        top_first=settings["order"] == "top_first",
        saves_throws=settings["saved_throws"],
        jokers=settings["joker"] is not None,
        joker_rule=settings["joker"] or JokerRule.FORCED,
        extra_yatzy_bonus=settings["extra_yatzy"],
    )


def _numbers(least: int, most: int) -> dict[str, Any]:
    return {str(number): number for number in range(least, most + 1)}


def _listed(values: Mapping[str, Any]) -> str:
    numbers = in_runs(int(value) for value in values if value.isdigit())
    words = (
        f"{numbers}+dice" if "+" in value else value for value in values if not value.isdigit()
    )
    return ", ".join(filter(None, [numbers, *dict.fromkeys(words)]))
