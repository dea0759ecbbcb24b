from functools import cached_property
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import formats
from django.utils.dates import WEEKDAYS
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.models import Heartbeat
from daily.ideas import idea_of
from daily.plans import Kind, Medal, Plan, Targets, kind_of, name_of
from games.models import Round
from rounds import models as rounds
from yatzy.house import LONGEST_TEXT, rules_of
from yatzy.rules import Rules
from yatzy.setup import Setup

MAX_TITLE_LENGTH = 60
MAX_MESSAGE_LENGTH = 300


class Planned(models.Model):
    """A stored `Plan`."""

    rules_key = models.CharField(max_length=32)
    house = models.CharField(max_length=LONGEST_TEXT, blank=True, default="")
    opening = models.JSONField(default=dict, blank=True)
    title = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    message = models.TextField(max_length=MAX_MESSAGE_LENGTH, blank=True)
    translations = models.JSONField(default=dict, blank=True)
    target = models.PositiveSmallIntegerField(null=True, blank=True)
    """The score that earns a badge, or bronze on a day with medals."""
    silver = models.PositiveSmallIntegerField(null=True, blank=True)
    gold = models.PositiveSmallIntegerField(null=True, blank=True)
    wants_medals = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def rules(self) -> Rules:
        return rules_of(self.rules_key, self.house)

    @property
    def setup(self) -> Setup:
        """The rules and the opening. What a game allows is up to its mode."""
        return Setup(self.rules, tuple(self.opening.items()))

    @property
    def targets(self) -> Targets:
        return Targets(self.target, self.silver, self.gold)

    @property
    def plan(self) -> Plan:
        words = (self.title, self.message, self.translations)
        return Plan(self.setup, *words, self.targets, self.wants_medals)

    def take(self, plan: Plan) -> Self:
        """Without saving. A plan with no game leaves the game as it is."""
        if setup := plan.setup:
            self.rules_key, self.house = setup.rules.key, setup.house
            self.opening = dict(setup.opening)
        self.title, self.message = plan.title, plan.message
        self.translations, self.wants_medals = dict(plan.translations), plan.wants_medals
        self.target, self.silver, self.gold = plan.targets
        return self

    @property
    def kind(self) -> Kind:
        return kind_of(self.setup)

    @property
    def game_name(self) -> str:
        return name_of(self.setup)

    @property
    def shown_title(self) -> str:
        if title := self._translated("title") or self.title:
            return title
        idea = idea_of(self.setup)
        return gettext(idea.name) if idea else ""

    @property
    def shown_message(self) -> str:
        return self._translated("message") or self.message

    def _translated(self, part: str) -> str:
        return str(self.translations.get(f"{part}_{get_language()}", ""))


class RotaDay(Planned):
    """What a weekday has when nobody has scheduled it. `daily/rota.py` reads and writes these."""

    weekday = models.PositiveSmallIntegerField(primary_key=True)
    """Monday is 0."""
    idea = models.CharField(max_length=32, blank=True)
    """If set, it gives the game, so that a drawn sprint is new each week."""

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(WEEKDAYS[self.weekday])


class Challenge(Planned):
    """One day's Daily. A day that an editor has scheduled has a row, but no round until then."""

    date = models.DateField(unique=True)
    is_by_rota = models.BooleanField(default=False)
    """Until it opens, such a day changes with the rota."""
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
        """Someone has started an attempt, which freezes the game."""
        return self.attempts.exists()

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
    def medal(self) -> Medal | None:
        medal = self.challenge.targets.earned_by(self.total or 0)
        is_kept = medal and self.plays_as != rounds.PlaysAs.SPARE and not self.is_void
        return medal if is_kept else None

    @property
    def has_badge(self) -> bool:
        """Any medal is a badge."""
        return self.medal is not None


class Pulse(Heartbeat):
    """Gives the admin's Site status page its address and its permission."""

    class Meta:
        proxy = True
        verbose_name = verbose_name_plural = _("Site status")
        default_permissions = ("view",)
