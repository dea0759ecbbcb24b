"""Email to members."""

import logging
import math
import time

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.languages import in_language_of
from accounts.models import User
from accounts.selectors import confirmed_email
from core import branding

logger = logging.getLogger(__name__)
_SECONDS_LEFT_ALONE = 30
_timed_out_at = -math.inf


class NotSent(Exception):
    """The message is for whoever asked for the email."""


def reaches_people() -> bool:
    """Without a mail server, messages are printed on the server's console."""
    return not settings.EMAIL_BACKEND.endswith((".console.EmailBackend", ".dummy.EmailBackend"))


def try_to_send(message: EmailMessage) -> bool:
    """A mail server that is down must not undo what the message is about."""
    global _timed_out_at
    # A batch of reminders would hold a worker for one timeout each.
    if time.monotonic() - _timed_out_at < _SECONDS_LEFT_ALONE:
        logger.warning("An email was not sent: the mail server has just timed out.")
        return False
    message.subject = branding.current().signed(str(message.subject))
    try:
        message.send()
    except (OSError, ValueError) as error:  # ValueError: an address that can't be encoded.
        logger.warning("An email was not sent: %s", error)
        # smtplib raises an error of its own for a timeout in mid-conversation.
        if isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError):
            _timed_out_at = time.monotonic()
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
