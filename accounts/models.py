from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.names import MAX_NAME_LENGTH


class User(AbstractUser):
    """A member's credentials. All that has to do with playing hangs on their `Player`."""


class Player(models.Model):
    """Someone who has played: a member, or a guest who is known only by a cookie."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.CASCADE
    )
    guest_key = models.CharField(max_length=64, null=True, blank=True, unique=True, editable=False)
    """The SHA-256 of the guest's cookie, so that a copy of the database can't pose as them."""
    guest_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    last_seen_at = models.DateTimeField(default=timezone.now, db_index=True)
    last_start = models.JSONField(default=dict, blank=True)
    """What the home page's form held when it last started a game."""

    is_private = models.BooleanField(_("Private profile"), default=False)

    sound = models.BooleanField(_("Sound"), default=True)
    ask_before_every_box = models.BooleanField(_("Ask before every box"), default=False)
    fast_bots = models.BooleanField(_("Fast bots"), default=False)
    keyboard_shortcuts = models.BooleanField(_("Keyboard shortcuts"), default=True)
    reactions = models.BooleanField(_("Show reactions"), default=True)
    email_reminders = models.BooleanField(_("Email me in three-day games"), default=False)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="player_is_member_or_guest",
                condition=models.Q(user__isnull=True) ^ models.Q(guest_key__isnull=True),
            )
        ]

    def __str__(self) -> str:
        return self.name or f"Guest {self.pk}"

    @property
    def name(self) -> str:
        """Empty for a guest who has given none."""
        return self.user.username if self.user else self.guest_name
