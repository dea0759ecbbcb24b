"""House rules as every app names them, words them and links to them."""

from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _

from core.sheets import box_name, in_points
from yatzy.boxes import Box, Groups
from yatzy.house import READY_MADE, house_of
from yatzy.rules import RULES, Rules


def rules_title(rules: Rules) -> str:
    """Such as "Maxi", "Maxi, bonus 50 at 75" or "Maxi with house rules"."""
    if not house_of(rules):
        return _(rules.name)
    return ready_made_name(rules) or _("%(sheet)s with house rules") % {"sheet": _(rules.name)}


def ready_made_name(rules: Rules) -> str:
    named = (ready for ready in READY_MADE if (ready.sheet.key, ready.rules) == (rules.key, rules))
    return next((_(ready.name) for ready in named), "")


def differences(rules: Rules) -> list[str]:
    """A sentence for each option in which the rules differ from their sheet."""
    return [difference(rules, option) for option in house_options(rules)]


def in_brief(rules: Rules) -> str:
    """The sheet and what differs from it, as one text."""
    return f"{_(rules.name)}: {' '.join(differences(rules))}"


def house_options(rules: Rules) -> dict[str, str]:
    pairs = (pair.partition(":") for pair in house_of(rules).split(",") if pair)
    return {option: value for option, _colon, value in pairs}


def rules_fields(rules: Rules) -> dict[str, str]:
    """The rules as a form or an address gives them."""
    house = house_of(rules)
    return {"rules": rules.key} | ({"house": house} if house else {})


def rules_choice(rules: Rules) -> str:
    """The sheet and its options in one value, for a radio button or a menu."""
    return ",".join(rules_fields(rules).values())


def rules_query(rules: Rules, **more: str) -> str:
    return urlencode(rules_fields(rules) | more, safe=":,")


def sheet_url(route: str, rules: Rules) -> str:
    """For a route that has the sheet's key in its path: "rules" or "blank-sheet"."""
    path, house = reverse(route, args=[rules.key]), house_of(rules)
    return f"{path}?{urlencode({'house': house}, safe=':,')}" if house else path


def difference(rules: Rules, option: str) -> str:
    sheet, value = RULES[rules.key], house_options(rules)[option]
    match option, value:
        case "bonus", "0":
            return _("There is no bonus.")
        case "bonus", _:
            points = {"points": in_points(rules.bonus), "usual": sheet.bonus}
            return _("The bonus is %(points)s, not %(usual)d.") % points
        case "bonus_at", _:
            sums = {"sum": rules.bonus_threshold, "usual": sheet.bonus_threshold}
            return _("The bonus needs %(sum)d in the top boxes, not %(usual)d.") % sums
        case "extra_yatzy", "0":
            return _("An extra Yatzy earns no points of its own.")
        case "extra_yatzy", _:
            points = {"points": in_points(int(value)), "usual": sheet.extra_yatzy_bonus}
            return _("An extra Yatzy earns %(points)s, not %(usual)d.") % points
        case "alike", "on":
            return _alike(rules)
        case _ if option in sheet.box_index:
            return _box_difference(sheet.box(option), value)
    return choice_in_words(option, value)


def choice_in_words(option: str, value: str) -> str:
    """For the options that take a word."""
    return {
        ("alike", "on"): _("Groups may show the same number."),
        ("alike", "off"): _("Groups must show different numbers."),
        ("order", "free"): _("The boxes are filled in any order."),
        ("order", "forced"): _("The boxes are filled in order, from the top."),
        ("order", "top_first"): _("The six top boxes are filled before any other."),
        ("saved_throws", "on"): _("Throws that you don’t use are saved for later turns."),
        ("saved_throws", "off"): _("Throws are not saved: every turn has three."),
        ("joker", "forced"): _("An extra Yatzy is a joker, and its own top box comes first."),
        ("joker", "scored"): _("An extra Yatzy is a joker only if the Yatzy box holds points."),
        ("joker", "free"): _("An extra Yatzy is a joker that any open box may take."),
        ("joker", "none"): _("There are no jokers, and nothing for an extra Yatzy."),
    }[option, value]


def _alike(rules: Rules) -> str:
    for box in rules.boxes:
        if isinstance(box.needs, Groups) and len(box.needs.sizes) > 1:
            example = {"count": sum(box.needs.sizes), "box": box_name(box)}
            words = _("Groups may show the same number, so %(count)d alike count as %(box)s.")
            return words % example
    return choice_in_words("alike", "on")


def _box_difference(box: Box, value: str) -> str:
    number, words = value.removesuffix("+dice"), {"box": box_name(box)}
    if value == "off":
        return _("%(box)s is not on the sheet.") % words
    if value == "dice":
        return _("%(box)s scores the sum of all the dice.") % words
    words["points"] = in_points(int(number))
    if number == value:
        return _("%(box)s scores %(points)s.") % words
    return _("%(box)s scores %(points)s plus the sum of all the dice.") % words
