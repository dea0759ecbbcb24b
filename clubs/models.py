from datetime import datetime
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.names import MAX_NAME_LENGTH
from core.ids import ID_LENGTH, new_id
from events.models import Circle, Event
from rounds.models import Attempt
from yatzy.house import rules_of
from yatzy.rules import Rules


class Club(Circle):
    """Its circle has its name and its events, and says who may see and run it."""

    key = models.CharField(max_length=ID_LENGTH, default=new_id, unique=True, editable=False)
    """In its address, which lets nobody in."""
    token = models.CharField(
        max_length=ID_LENGTH, default=new_id, null=True, blank=True, unique=True, editable=False
    )
    """In the link that does. None while the link is switched off."""
    owner = models.ForeignKey(
        Player,
        null=True,
        on_delete=models.SET_NULL,
        related_name="owned_clubs",
        verbose_name=_("Owner"),
    )
    """None if it is closed, or only guests are left."""
    rules_key = models.CharField(max_length=32, blank=True)
    house = models.TextField(blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("Clubs")
        default_permissions = ("view", "change")

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.key])

    @property
    def invitation_path(self) -> str:
        return reverse("club-invitation", args=[self.token]) if self.token else ""

    @property
    def rules(self) -> Rules | None:
        """None until some are chosen."""
        return rules_of(self.rules_key, self.house) if self.rules_key else None


class StayQuerySet(models.QuerySet["Stay"]):
    def present(self) -> Self:
        return self.filter(left_at=None)


class Stay(models.Model):
    """Someone's time in a club, from joining to leaving. Coming back begins another.

    It outlives its player, without a name, so that past tables stay as they are.
    """

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="stays")
    player = models.ForeignKey(Player, null=True, on_delete=models.SET_NULL, related_name="stays")
    given_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    """The club's, in place of the player's own."""
    joined_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True)
    is_kept_out = models.BooleanField(default=False)
    """They were removed, and no link lets them in."""

    objects = StayQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                name="one_stay_at_a_time", fields=["club", "player"], condition=Q(left_at=None)
            )
        ]

    def __str__(self) -> str:
        return self.given_name or str(self.player or gettext("A former player"))

    def covers(self, moment: datetime) -> bool:
        return self.joined_at < moment and (self.left_at is None or self.left_at >= moment)


class DailyEntry(models.Model):
    """The attempt at a day's Daily that counts in a club. Its score and rulings are its own."""

    stay = models.ForeignKey(Stay, on_delete=models.CASCADE, related_name="entries", db_index=False)
    day = models.DateField()
    attempt = models.ForeignKey(Attempt, on_delete=models.CASCADE, related_name="club_entries")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="one_entry_a_day", fields=["stay", "day"])]

    def __str__(self) -> str:
        return f"{self.stay}, {self.day}"


class Every(models.TextChoices):
    WEEK = "week", _("Every week")
    MONTH = "month", _("Every month")


class Series(models.Model):
    """An event that repeats. Each repeat is an event of its own, on the terms of the last."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="series")
    latest = models.OneToOneField(Event, on_delete=models.CASCADE, related_name="series")
    every = models.CharField(max_length=16, choices=Every)
    enters_everyone = models.BooleanField()
    first_start = models.DateTimeField()
    first_end = models.DateTimeField()
    """Every repeat is counted from the first, so that a short month or a lost hour moves none."""
    next_number = models.PositiveIntegerField(default=1)
    next_start = models.DateTimeField(db_index=True)
    unplayed = models.PositiveSmallIntegerField(default=0)
    """How many in a row nobody has played."""

    class Meta:
        default_permissions = ()
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.latest)
