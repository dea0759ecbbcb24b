from functools import cached_property
from typing import Self

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.names import MAX_NAME_LENGTH
from core.ids import ID_LENGTH, new_id
from events.limits import CODE_LENGTH, MAX_TITLE_LENGTH
from games.fields import SetupField
from games.models import Round
from rounds.models import Attempt
from rulings.models import Ruling
from yatzy.rules import Rules
from yatzy.setup import Setup


class Circle(models.Model):
    """People who have events that nobody else may see."""

    name = models.CharField(_("name"), max_length=MAX_TITLE_LENGTH)
    path = models.CharField(max_length=100, blank=True, editable=False)
    """Of its own page, to which its events lead back."""

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    circle = models.ForeignKey(
        Circle, on_delete=models.CASCADE, related_name="memberships", db_index=False
    )
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="memberships")
    may_organise = models.BooleanField(default=False)
    """They can do all that an organiser can, in every event of the circle."""
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="one_membership", fields=["circle", "player"])]

    def __str__(self) -> str:
        return f"{self.player} in {self.circle}"


class Schedule(models.TextChoices):
    AT_ONCE = "at_once", _("All at once")
    DAILY = "daily", _("One a day")
    WEEKLY = "weekly", _("One a week")
    TOGETHER = "together", _("Together now")


class Decider(models.TextChoices):
    SCORE = "score", _("Score")
    ACCURACY = "accuracy", _("Accuracy")


class EventQuerySet(models.QuerySet["Event"]):
    def running(self) -> Self:
        """Those that have yet to begin too."""
        return self.filter(ends_at__gt=timezone.now())

    def ended(self) -> Self:
        return self.filter(ends_at__lte=timezone.now())

    def visible_to(self, player: Player | models.Subquery | int | None) -> Self:
        if player is None:
            return self.filter(circle=None)
        circles = Membership.objects.filter(Q(player=player)).values("circle")
        return self.filter(Q(circle=None) | Q(circle__in=circles))


class Event(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    """It can't be guessed, since the link is the invitation."""
    title = models.CharField(_("Title"), max_length=MAX_TITLE_LENGTH)
    organiser = models.ForeignKey(
        Player,
        null=True,
        on_delete=models.SET_NULL,
        related_name="organised_events",
        verbose_name=_("Organiser"),
    )
    """Without one the event runs to its end by itself."""
    circle = models.ForeignKey(Circle, null=True, on_delete=models.PROTECT, related_name="events")
    previous = models.OneToOneField(
        "self", null=True, on_delete=models.SET_NULL, related_name="sequel"
    )
    """The event that this one runs again."""
    setup: Setup = SetupField(editable=False)  # type: ignore[assignment]
    round_count = models.PositiveSmallIntegerField(_("Rounds"))
    dropped = models.PositiveSmallIntegerField(default=0)
    """How many of each entrant's worst rounds don't count."""
    decider = models.CharField(max_length=16, choices=Decider, default=Decider.SCORE)
    schedule = models.CharField(max_length=16, choices=Schedule, default=Schedule.AT_ONCE)
    zone = models.CharField(max_length=64)
    """The time zone in which it was planned. A page without scripts gives its times in it."""
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    starts_at = models.DateTimeField(_("Starts"))
    ends_at = models.DateTimeField(_("Ends"), db_index=True)
    is_joinable = models.BooleanField(default=True)
    code = models.CharField(max_length=CODE_LENGTH, blank=True, null=True, unique=True)
    """What a big screen shows, to be typed in place of the link."""
    is_settled = models.BooleanField(default=False)
    """It has ended, and `Entrant.has_won` agrees with its standings."""

    objects = EventQuerySet.as_manager()

    class Meta:
        verbose_name = _("event")
        verbose_name_plural = _("Events")
        default_permissions = ("view", "change")
        indexes = [
            models.Index(name="unsettled_events", fields=["ends_at"], condition=Q(is_settled=False))
        ]
        constraints = [
            models.CheckConstraint(name="a_round_counts", condition=Q(dropped__lt=F("round_count")))
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.id])

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def has_ended(self) -> bool:
        """By the clock alone, so that it holds whether or not a task has run."""
        return self.ends_at <= timezone.now()

    @property
    def counted_rounds(self) -> int:
        return self.round_count - self.dropped

    @property
    def is_by_accuracy(self) -> bool:
        return self.decider == Decider.ACCURACY

    @property
    def is_together(self) -> bool:
        return self.schedule == Schedule.TOGETHER

    @cached_property
    def programme(self) -> list["Stage"]:
        return list(self.stages.select_related("round"))


class StageQuerySet(models.QuerySet["Stage"]):
    def open(self) -> Self:
        now = timezone.now()
        return self.filter(opens_at__lte=now, round__closes_at__gt=now)


class Stage(models.Model):
    """A round's place in its event. The dice and the close are the round's."""

    event = models.ForeignKey(
        Event, on_delete=models.CASCADE, related_name="stages", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    """From 1."""
    round = models.OneToOneField(Round, on_delete=models.PROTECT, related_name="stage")
    opens_at = models.DateTimeField(null=True)
    """None for a round that its organiser has yet to start, or whose event ended before it."""
    is_announced = models.BooleanField(default=False)

    objects = StageQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        ordering = ["number"]
        indexes = [
            models.Index(name="to_announce", fields=["opens_at"], condition=Q(is_announced=False))
        ]
        constraints = [models.UniqueConstraint(name="one_stage", fields=["event", "number"])]

    def __str__(self) -> str:
        return gettext("Round %(number)d") % {"number": self.number}

    @property
    def has_opened(self) -> bool:
        return self.opens_at is not None and self.opens_at <= timezone.now()

    @property
    def is_open(self) -> bool:
        return self.has_opened and not self.round.is_closed

    @property
    def is_over(self) -> bool:
        return self.has_opened and self.round.is_closed


class Presence(models.TextChoices):
    IN = "in", pgettext_lazy("an entrant", "Entered")
    LEFT = "left", pgettext_lazy("an entrant", "Left")
    REMOVED = "removed", pgettext_lazy("an entrant", "Removed")


class EntrantQuerySet(models.QuerySet["Entrant"]):
    def present(self) -> Self:
        return self.filter(presence=Presence.IN)


class Entrant(models.Model):
    """It outlives its player, without a name, so that the others' places stay as they are."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="entrants")
    player = models.ForeignKey(
        Player, null=True, on_delete=models.SET_NULL, related_name="entries", db_index=False
    )
    given_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    """The organiser's, in place of the player's own."""
    presence = models.CharField(max_length=16, choices=Presence, default=Presence.IN)
    joined_at = models.DateTimeField(default=timezone.now)
    has_won = models.BooleanField(default=False)

    objects = EntrantQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(name="one_entry", fields=["player", "event"])]

    def __str__(self) -> str:
        if self.player is None:
            return self.given_name or gettext("A former player")
        return self.given_name or str(self.player)

    @property
    def is_present(self) -> bool:
        return self.presence == Presence.IN

    @property
    def is_removed(self) -> bool:
        return self.presence == Presence.REMOVED


class Go(models.Model):
    """The attempt that counts as an entrant's one go at a round."""

    attempt = models.OneToOneField(
        Attempt, primary_key=True, on_delete=models.CASCADE, related_name="go"
    )
    entrant = models.ForeignKey(
        Entrant, on_delete=models.CASCADE, related_name="goes", db_index=False
    )
    stage = models.ForeignKey(Stage, on_delete=models.CASCADE, related_name="goes")
    organisers_void = models.ForeignKey(
        Ruling, null=True, on_delete=models.PROTECT, related_name="+"
    )
    """The last that an organiser made. They can lift no other."""

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="one_go", fields=["entrant", "stage"])]

    def __str__(self) -> str:
        return f"{self.entrant}, {self.stage}"
