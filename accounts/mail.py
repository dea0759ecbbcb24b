"""Email to members."""

import logging

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.languages import in_language_of
from accounts.models import User
from accounts.selectors import confirmed_email

logger = logging.getLogger(__name__)


class NotSent(Exception):
    """The message is for whoever asked for the email."""


def reaches_people() -> bool:
    """Without a mail server, messages are printed on the server's console."""
    return not settings.EMAIL_BACKEND.endswith((".console.EmailBackend", ".dummy.EmailBackend"))


def try_to_send(message: EmailMessage) -> bool:
    """A mail server that is down must not undo what the message is about."""
    try:
        message.send()
    except (OSError, ValueError) as error:  # ValueError: an address that can't be encoded.
        logger.warning("An email was not sent: %s", error)
        return False
    return True


def tell_of_new_name(user: User) -> bool:
    """Whether an email reached a mail server."""
    email = confirmed_email(user)
    if not email:
        return False
    with in_language_of(user):
        subject = _("Your name in Yatzy has changed")
        body = render_to_string("accounts/email/renamed.txt", {"user": user})
    return try_to_send(EmailMessage(subject, body, to=[email])) and reaches_people()
