"""Email for a turn that waits in a three-day game: once a turn, to members who asked for it."""

import logging

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.languages import in_language_of
from accounts.mail import try_to_send
from accounts.selectors import confirmed_email
from games.models import Game

logger = logging.getLogger(__name__)
_BATCH = 200


def send_due_reminders() -> None:
    for game in Game.objects.filter(remind_at__lte=timezone.now())[:_BATCH]:
        # Claimed before sending, so that a repeated task sends nothing.
        unclaimed = Game.objects.filter(pk=game.pk, remind_at=game.remind_at)
        if unclaimed.update(remind_at=None):
            _remind(game)


def _remind(game: Game) -> None:
    player = game.seating[game.state.turn.seat].player
    if not (player and player.email_reminders and player.user):
        return
    if not (address := confirmed_email(player.user)):
        return
    site = settings.PUBLIC_URL or "http://localhost:8000"
    context = {
        "name": player.name,
        "deadline": game.due_at,
        "game_url": site + game.get_absolute_url(),
        "settings_url": site + reverse("preferences"),
    }
    with in_language_of(player.user):
        subject = _("It’s your turn in Yatzy")
        body = render_to_string("games/email/your_turn.txt", context)
    if not try_to_send(EmailMessage(subject, body, to=[address])):
        logger.warning("Game %s: the reminder was not sent", game.id)
