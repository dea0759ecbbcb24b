from typing import Any

from django import template
from django.http import HttpRequest

from accounts.visitors import visitor_of
from leaderboards import presenters

register = template.Library()


@register.simple_tag
def home_board(request: HttpRequest) -> dict[str, Any]:
    return presenters.home_board(visitor_of(request).player)
