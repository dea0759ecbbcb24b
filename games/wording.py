"""The engine's names, in the reader's language."""

from functools import cache

from django.utils.translation import get_language, gettext, pgettext

from yatzy.boxes import Box
from yatzy.rules import Rules


def box_name(box: Box) -> str:
    return pgettext(box.name_context, box.name) if box.name_context else gettext(box.name)


def box_names(rules: Rules) -> tuple[str, ...]:
    """Every render of a table needs them all."""
    return _box_names(rules, get_language())


@cache
def _box_names(rules: Rules, language: str) -> tuple[str, ...]:
    return tuple(map(box_name, rules.boxes))
