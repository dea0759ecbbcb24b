import datetime
from functools import cached_property
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.models import Heartbeat
from daily import days
from games.models import GAME_ID_LENGTH, Game, new_game_id
from rulings import selectors as rulings
from rulings.models import Ruling
from yatzy.rules import RULES, Rules

MAX_TITLE_LENGTH = 60
MAX_MESSAGE_LENGTH = 300


class Challenge(models.Model):
    """One day's Daily. A day that an editor has scheduled has a row, but no secret until then."""

    date = models.DateField(unique=True)
    rules_key = models.CharField(max_length=32)
    title = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    message = models.TextField(max_length=MAX_MESSAGE_LENGTH, blank=True)
    target = models.PositiveSmallIntegerField(null=True, blank=True)
    """The score that earns a badge."""
    secret = models.CharField(max_length=64, null=True, blank=True, unique=True, editable=False)
    closes_at = models.DateTimeField(null=True, editable=False)
    """Set with the secret, so that a change of time zone never shows a secret early."""
    is_begun = models.BooleanField(default=False, editable=False)
    """Someone has started an attempt, which freezes the sheet."""
    is_settled = models.BooleanField(default=False, editable=False)
    """Closed, and its unfinished games have been ended."""
    perfect_total = models.PositiveSmallIntegerField(null=True, editable=False)
    """What perfect Hops scores on these dice, once it has been worked out."""

    class Meta:
        verbose_name = _("day")
        verbose_name_plural = _("Calendar")
        default_permissions = ("view", "change")
        constraints = [
            models.CheckConstraint(
                name="opened_day_has_secret_and_close",
                condition=models.Q(secret__isnull=True, closes_at__isnull=True, is_begun=False)
                | models.Q(secret__isnull=False, closes_at__isnull=False),
            )
        ]
        indexes = [
            models.Index(
                name="to_settle", fields=["closes_at"], condition=models.Q(is_settled=False)
            )
        ]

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
    def is_opened(self) -> bool:
        return self.closes_at is not None

    @property
    def is_closed(self) -> bool:
        """By the clock alone, so that it holds whether or not a task has run."""
        return self.closes_at is not None and self.closes_at <= timezone.now()

    @property
    def is_by_rota(self) -> bool:
        has_extras = bool(self.title or self.message or self.target)
        return self.rules is days.rota_rules(self.date) and not has_extras

    @property
    def shown_secret(self) -> str | None:
        return self.secret if self.is_closed else None


class Entry(models.TextChoices):
    RANKED = "ranked", _("Member")
    GUEST = "guest", _("Guest")
    UNRANKED = "unranked", _("Member, unranked")
    SPARE = "spare", _("Second attempt, made as a guest")


def voided() -> models.Q:
    return models.Q(rulings.is_void("game_key"))


def barred() -> models.Q:
    left_barred = models.Q(last_bar__isnull=False, last_bar__lifted_at__isnull=True)
    return models.Q(rulings.is_barred("player")) | left_barred


def suspected() -> models.Q:
    """Flagged, and not yet dealt with."""
    return models.Q(is_flagged=True) & ~voided()


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def own(self) -> Self:
        """Each player's one attempt of a day."""
        return self.exclude(entry=Entry.SPARE)

    def finished(self) -> Self:
        return self.own().filter(total__isnull=False)

    def counted(self) -> Self:
        """The results that are a player's to keep."""
        return self.finished().exclude(voided())

    def compared(self) -> Self:
        """The results that percentiles and distributions are made of."""
        return self.counted().exclude(barred())

    def ranked(self) -> Self:
        return self.compared().filter(entry=Entry.RANKED)

    def with_rulings(self) -> Self:
        """For a list, so that no row has to ask."""
        return self.annotate(is_void=voided(), is_barred=barred())

    def best_first(self) -> Self:
        """Of equal scores, the earlier is listed first."""
        return self.order_by(models.F("total").desc(nulls_last=True), "ended_at", "pk")

    def with_badge(self) -> Self:
        return self.counted().filter(total__gte=models.F("challenge__target"))


class Attempt(models.Model):
    """It outlives its player and its game, without a name, so that a final board stays as it is."""

    challenge = models.ForeignKey(
        Challenge, on_delete=models.PROTECT, related_name="attempts", db_index=False
    )
    player = models.ForeignKey(
        Player, null=True, on_delete=models.SET_NULL, related_name="daily_attempts"
    )
    game = models.OneToOneField(
        Game, null=True, on_delete=models.SET_NULL, related_name="daily_attempt"
    )
    game_key = models.CharField(max_length=GAME_ID_LENGTH, default=new_game_id, editable=False)
    """Its game's id, which a void names. It stays when the game goes."""
    last_bar = models.ForeignKey(Ruling, null=True, on_delete=models.PROTECT, related_name="+")
    """The bar that its player was under when they deleted their account."""
    entry = models.CharField(_("plays as"), max_length=16, choices=Entry)
    started_at = models.DateTimeField(_("began"), default=timezone.now)
    ended_at = models.DateTimeField(_("ended"), null=True)
    total = models.PositiveSmallIntegerField(_("score"), null=True)
    """Set only if the sheet was filled."""

    turn_losses = models.JSONField(null=True, editable=False)
    """The expected points that each turn gave away. Set, with what follows, by the assessment."""
    poor_turns = models.PositiveSmallIntegerField(default=0)
    paid_off_turns = models.PositiveSmallIntegerField(default=0)
    windfall = models.FloatField(default=0)
    is_flagged = models.BooleanField(_("flagged"), default=False)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        verbose_name = _("attempt")
        verbose_name_plural = _("attempts")
        default_permissions = ("view",)
        permissions = [("void_attempt", "Can void and restore attempts")]
        constraints = [
            models.UniqueConstraint(
                name="one_attempt_a_day",
                fields=["player", "challenge"],
                condition=~models.Q(entry=Entry.SPARE),
            ),
            models.CheckConstraint(
                name="scored_attempt_has_ended",
                condition=models.Q(total__isnull=True) | models.Q(ended_at__isnull=False),
            ),
        ]
        indexes = [
            models.Index(name="daily_board", fields=["challenge", "-total", "ended_at"]),
            models.Index(
                name="to_assess",
                fields=["ended_at"],
                condition=models.Q(total__isnull=False, turn_losses__isnull=True),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.name}, {self.challenge}"

    @property
    def name(self) -> str:
        if self.player is None:
            return gettext("A former player")
        return self.player.name or gettext("Guest %(number)d") % {"number": self.player.pk}

    @property
    def is_finished(self) -> bool:
        return self.total is not None

    @property
    def is_playable(self) -> bool:
        return self.ended_at is None and self.game_id is not None and not self.challenge.is_closed

    @property
    def is_cut_off(self) -> bool:
        """The day closed on it. It was not given up."""
        closes_at = self.challenge.closes_at
        was_open = self.ended_at is None or (closes_at is not None and self.ended_at >= closes_at)
        return not self.is_finished and self.challenge.is_closed and was_open

    @cached_property
    def void(self) -> Ruling | None:
        return rulings.void_of(self.game_key)

    @cached_property
    def bar(self) -> Ruling | None:
        if self.last_bar and not self.last_bar.lifted_at:
            return self.last_bar
        return rulings.bar_of(self.player)

    @cached_property
    def is_void(self) -> bool:
        return self.void is not None

    @cached_property
    def is_barred(self) -> bool:
        return self.bar is not None

    @cached_property
    def is_on_board(self) -> bool:
        return Attempt.objects.ranked().filter(pk=self.pk).exists()

    @property
    def has_badge(self) -> bool:
        target = self.challenge.target
        is_reached = target is not None and (self.total or 0) >= target
        return is_reached and self.entry != Entry.SPARE and not self.is_void


class Pulse(Heartbeat):
    """Gives the admin's Site status page its address and its permission."""

    class Meta:
        proxy = True
        verbose_name = verbose_name_plural = _("Site status")
        default_permissions = ("view",)
