from django import template

from core.branding import Branding, current, last_known

register = template.Library()


@register.simple_tag(takes_context=True)
def branding(context: template.Context) -> Branding:
    """An error page is rendered without the request, and maybe without a database."""
    return current() if context.get("request") else last_known()
