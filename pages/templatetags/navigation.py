from django import template

from pages.navigation import Navigation

register = template.Library()


@register.simple_tag(takes_context=True)
def site_navigation(context: template.Context) -> Navigation:
    """An error page is rendered without the request, and is in no section."""
    request = context.get("request")
    return Navigation(request.path if request else "")
