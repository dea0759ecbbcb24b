import datetime
from functools import cached_property
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import formats
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.models import Heartbeat
from daily import days
from games.models import Round
from rounds import models as rounds
from yatzy.rules import RULES, Rules

MAX_TITLE_LENGTH = 60
MAX_MESSAGE_LENGTH = 300


class Challenge(models.Model):
    """One day's Daily. A day that an editor has scheduled has a row, but no round until then."""

    date = models.DateField(unique=True)
    rules_key = models.CharField(max_length=32)
    title = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    message = models.TextField(max_length=MAX_MESSAGE_LENGTH, blank=True)
    target = models.PositiveSmallIntegerField(null=True, blank=True)
    """The score that earns a badge."""
    round = models.OneToOneField(Round, null=True, editable=False, on_delete=models.PROTECT)
    """Its close is stored, so that a change of time zone never shows a secret early."""

    class Meta:
        verbose_name = _("day")
        verbose_name_plural = _("Calendar")
        default_permissions = ("view", "change")

    def __str__(self) -> str:
        return formats.date_format(self.date, gettext("l j F Y"))

    def get_absolute_url(self) -> str:
        return reverse("daily-day", args=[self.date])

    @classmethod
    def by_rota(cls, day: datetime.date) -> Self:
        """Unsaved: the day as it is when nobody has scheduled it."""
        return cls(date=day, rules_key=days.rota_rules(day).key)

    @classmethod
    def planned_for(cls, day: datetime.date) -> "Challenge":
        return cls.objects.filter(date=day).first() or cls.by_rota(day)

    @property
    def rules(self) -> Rules:
        return RULES[self.rules_key]

    @property
    def opened_round(self) -> Round:
        if self.round is None:
            raise Round.DoesNotExist(f"{self.date} has not been opened.")
        return self.round

    @property
    def is_opened(self) -> bool:
        return self.round_id is not None

    @property
    def is_closed(self) -> bool:
        return self.round is not None and self.round.is_closed

    @cached_property
    def is_begun(self) -> bool:
        """Someone has started an attempt, which freezes the sheet."""
        return self.attempts.exists()

    @property
    def is_by_rota(self) -> bool:
        has_extras = bool(self.title or self.message or self.target)
        return self.rules_key == days.rota_rules(self.date).key and not has_extras

    @property
    def attempts(self) -> "DayAttempts":
        attempts = Attempt.objects.at_days()
        return attempts.filter(round=self.round_id) if self.round_id else attempts.none()


class DayAttempts(rounds.AttemptQuerySet["Attempt"]):
    def at_days(self) -> Self:
        """Leaves out the attempts at rounds that are no Daily."""
        return self.filter(round__challenge__isnull=False).select_related("round__challenge")

    def of(self, player: Player | None) -> Self:
        return self.at_days().filter(player=player) if player else self.none()

    def with_badge(self) -> Self:
        return self.counted().filter(total__gte=models.F("round__challenge__target"))


class Attempt(rounds.Attempt):
    """An attempt at a day's round. The admin's addresses, permissions and log go by this name."""

    objects = DayAttempts.as_manager()  # type: ignore[misc]

    class Meta:
        proxy = True
        verbose_name = _("attempt")
        verbose_name_plural = _("attempts")
        default_permissions = ("view",)
        permissions = [("void_attempt", "Can void and restore attempts")]

    def __str__(self) -> str:
        return f"{self.name}, {self.challenge}"

    @property
    def challenge(self) -> Challenge:
        return self.round.challenge

    @property
    def has_badge(self) -> bool:
        target = self.challenge.target
        is_reached = target is not None and (self.total or 0) >= target
        return is_reached and self.plays_as != rounds.PlaysAs.SPARE and not self.is_void


class Pulse(Heartbeat):
    """Gives the admin's Site status page its address and its permission."""

    class Meta:
        proxy = True
        verbose_name = verbose_name_plural = _("Site status")
        default_permissions = ("view",)
