from django import template
from django.http import HttpRequest

from pages.robots import is_closed

register = template.Library()


@register.filter
def is_closed_to_crawlers(request: HttpRequest) -> bool:
    return is_closed(request.get_full_path())
