"""What any page may ask about this site's accounts."""

from django import template
from django.conf import settings
from django.http import HttpRequest

from accounts import mail
from accounts.models import Player
from accounts.visitors import passing_visitor

register = template.Library()


@register.simple_tag
def signups_open() -> bool:
    return bool(settings.ACCOUNT_SIGNUP_ENABLED)


@register.simple_tag
def members_only() -> bool:
    return bool(settings.MEMBERS_ONLY)


@register.filter
def is_shut_out(request: HttpRequest | str | None) -> bool:
    """A page that is rendered without a request may be anybody's."""
    is_member = isinstance(request, HttpRequest) and request.user.is_authenticated
    return settings.MEMBERS_ONLY and not is_member


@register.simple_tag(takes_context=True)
def own_look(context: template.Context) -> Player | None:
    """The reader, for their face, theme and dice. An error page is rendered without the request."""
    request = context.get("request")
    if request is None:
        return None
    visitor = passing_visitor(request)
    return None if visitor.is_new else visitor.preferences


@register.simple_tag
def sends_email() -> bool:
    return mail.reaches_people()


@register.simple_tag
def contact_email() -> str:
    return str(settings.CONTACT_EMAIL)
