"""`{% parts %}`: renders the small pieces of a table, most of which recur from move to move."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
def parts(template_name: str, name: str, values: Iterable[Hashable]) -> SafeString:
    """The template once for each value. It sees only that, as `name`, so it can be remembered."""
    render, language = _render.__wrapped__ if settings.DEBUG else _render, get_language()
    return SafeString("".join([render(template_name, language, name, value) for value in values]))


@lru_cache(maxsize=4096)
def _render(template_name: str, language: str, name: str, value: Hashable) -> str:
    return render_to_string(template_name, {name: value})
