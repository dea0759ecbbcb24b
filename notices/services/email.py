"""An item of the inbox as an email."""

import logging

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.languages import in_language_of
from accounts.mail import try_to_send
from accounts.models import Player
from accounts.selectors import confirmed_email
from notices.selectors import item_for

logger = logging.getLogger(__name__)


def remind(player: Player, kind: str, key: str) -> None:
    """Only if it still waits, and only to a member who asked for reminders."""
    user = player.user
    if not (player.email_reminders and user and user.is_active):
        return
    if not (address := confirmed_email(user)):
        return
    site = settings.PUBLIC_URL or "http://localhost:8000"
    with in_language_of(user):
        if (item := item_for(player, kind, key)) is None:
            return
        context = {
            "name": player.name,
            "deadline": item.ends_at,
            "game_url": site + item.url,
            "settings_url": site + reverse("preferences"),
        }
        subject = _("It’s your turn in Yatzy")
        body = render_to_string(f"notices/email/{kind}.txt", context)
    if not try_to_send(EmailMessage(subject, body, to=[address])):
        logger.warning("Game %s: the reminder was not sent", key)
