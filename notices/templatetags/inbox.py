from django import template
from django.conf import settings

from accounts.templatetags.members import is_shut_out
from accounts.visitors import passing_visitor
from notices.presenters import Count, present_count

register = template.Library()


@register.simple_tag(takes_context=True)
def inbox_count(context: template.Context) -> Count | None:
    """An error page is rendered without the request, and has none."""
    request = context.get("request")
    if request is None or is_shut_out(request):
        return None
    return present_count(passing_visitor(request), looking_at=context.get("looking_at") or "")


@register.simple_tag
def offers_notifications() -> bool:
    return bool(settings.PUSH_SERVICES)
