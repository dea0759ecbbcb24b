"""Stands in for Django's `{% csrf_token %}`, so that no form can lack its `once` field."""

from string import ascii_letters

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.crypto import get_random_string
from django.utils.html import format_html

from yatzy_site.repeats import FIELD

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    token = CsrfTokenNode().render(context)
    once = get_random_string(16, ascii_letters)
    return token and format_html('{}<input type="hidden" name="{}" value="{}">', token, FIELD, once)
