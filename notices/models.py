from django.db import models
from django.utils import timezone

from accounts.models import Player

MAX_ENDPOINT_LENGTH = 2000


class SigningKey(models.Model):
    """The site's one VAPID key. Every subscription is bound to it, so it is kept with them."""

    private_pem = models.TextField()

    def __str__(self) -> str:
        return "The key for push notifications"


class Subscription(models.Model):
    """One browser's wish for a player's notifications."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="subscriptions")
    browser_key = models.CharField(max_length=64, unique=True)
    password_mark = models.CharField(max_length=64, blank=True)
    """A new password signs other browsers out, and so must end their notifications too."""
    endpoint = models.CharField(max_length=MAX_ENDPOINT_LENGTH, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    language = models.CharField(max_length=15)
    """For a guest. A member's own comes first."""
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Subscription {self.pk}"


class Told(models.Model):
    """A thing that a player has been notified of, or has seen for themselves."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+", db_index=False)
    thing = models.CharField(max_length=200)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="told_once", fields=["player", "thing"])]

    def __str__(self) -> str:
        return self.thing
