"""What any page may ask about this site's accounts."""

from django import template
from django.conf import settings

from accounts import mail

register = template.Library()


@register.simple_tag
def signups_open() -> bool:
    return bool(settings.ACCOUNT_SIGNUP_ENABLED)


@register.simple_tag
def sends_email() -> bool:
    return mail.reaches_people()


@register.simple_tag
def contact_email() -> str:
    return str(settings.CONTACT_EMAIL)
