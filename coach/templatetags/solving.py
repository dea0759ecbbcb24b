"""Says on any page that rules are being solved, or are too large: `{% solving_notice rules %}`."""

from typing import Any

from django import template
from django.urls import reverse

from core import solving
from core.house_rules import rules_query
from yatzy.rules import Rules

register = template.Library()


@register.inclusion_tag("coach/solving.html")
def solving_notice(
    rules: Rules, meanwhile: str = "", *, awaited: bool = False, reload: bool = False
) -> dict[str, Any]:
    """`meanwhile` says what must wait. With `reload`, the page is loaded again with the table.

    That and `awaited` are for a page that was made without the table, even if it has just come.
    """
    outlook, percent = solving.progress_of(rules)
    if outlook is solving.Outlook.SOLVED:
        if not (awaited or reload):
            return {}
        percent = 100
    return {
        "url": f"{reverse('solving')}?{rules_query(rules)}",
        "is_too_large": outlook is solving.Outlook.TOO_LARGE,
        "percent": None if percent is None else str(percent),
        "meanwhile": meanwhile,
        "reload": reload,
    }
