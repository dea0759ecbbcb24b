"""`{% part %}`: an include for the small pieces of a table that recur from move to move."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
def part(template_name: str, **values: Hashable) -> SafeString:
    """The template sees only `values`, so the same values and language give the same text."""
    render = _render.__wrapped__ if settings.DEBUG else _render
    return render(template_name, get_language(), **values)


@lru_cache(maxsize=4096)
def _render(template_name: str, language: str, **values: Hashable) -> SafeString:
    return render_to_string(template_name, values)
