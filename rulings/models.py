from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.names import MAX_NAME_LENGTH
from core.ids import ID_LENGTH
from games.models import Game, Mode

MAX_REASON_LENGTH = 300


class Kind(models.TextChoices):
    VOID = "void", _("Voided")
    BAR = "bar", _("Barred")


class RulingQuerySet(models.QuerySet["Ruling"]):
    def in_force(self) -> Self:
        return self.filter(lifted_at__isnull=True)


class Ruling(models.Model):
    """A void of one game, or a bar on one member. It is lifted, but never deleted.

    It holds names and a game's id as text, so that it stays whole when accounts and games go.
    """

    kind = models.CharField(_("kind"), max_length=8, choices=Kind)
    names = models.TextField(blank=True)
    """Of the players concerned, as they were then."""
    player = models.ForeignKey(Player, null=True, on_delete=models.SET_NULL, related_name="bars")
    game_key = models.CharField(max_length=ID_LENGTH, blank=True, db_index=True)
    mode = models.CharField(max_length=16, choices=Mode, blank=True)
    played_on = models.DateField(null=True)

    reason = models.CharField(_("reason"), max_length=MAX_REASON_LENGTH)
    made_by = models.CharField(_("by"), max_length=150, blank=True)
    made_at = models.DateTimeField(_("when"), default=timezone.now)
    lift_reason = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)
    lifted_by = models.CharField(max_length=150, blank=True)
    lifted_at = models.DateTimeField(null=True)

    former_number = models.PositiveIntegerField(null=True)
    """Its number under /admin/leaderboards/, if release 0.1.0 made it there."""

    objects = RulingQuerySet.as_manager()

    class Meta:
        verbose_name = _("ruling")
        verbose_name_plural = _("Rulings")
        ordering = ["-made_at", "-pk"]
        default_permissions = ("view",)
        permissions = [
            ("impose_void", "Can void games"),
            ("lift_void", "Can lift voids"),
            ("impose_bar", "Can bar members"),
            ("lift_bar", "Can lift bars"),
        ]
        constraints = [
            models.CheckConstraint(name="ruling_gives_a_reason", condition=~models.Q(reason="")),
            models.CheckConstraint(
                name="ruling_is_on_a_game_or_a_member",
                condition=models.Q(kind=Kind.BAR, game_key="")
                | models.Q(kind=Kind.VOID, player__isnull=True) & ~models.Q(game_key=""),
            ),
            # Release 0.1.0 could void a Daily twice, once in each of two lists.
            models.UniqueConstraint(
                name="one_void_in_force",
                fields=["game_key"],
                condition=models.Q(kind=Kind.VOID, lifted_at=None, former_number=None),
            ),
            models.UniqueConstraint(
                name="one_bar_in_force", fields=["player"], condition=models.Q(lifted_at=None)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.who}"

    @classmethod
    def on_game(cls, game: Game) -> Self:
        """Unsaved, for `services.impose`."""
        return cls(
            kind=Kind.VOID,
            game_key=game.id,
            names=", ".join(seat.recorded_name for seat in game.seating),
            mode=game.mode,
            played_on=timezone.localdate(game.started_at),
        )

    @classmethod
    def on_member(cls, player: Player) -> Self:
        """Unsaved, for `services.impose`."""
        return cls(kind=Kind.BAR, player=player, names=player.name)

    @property
    def who(self) -> str:
        return self.player.name if self.player else self.names or gettext("A former player")


class Complaint(models.TextChoices):
    NAME = "name", _("An offensive name")
    CHEATING = "cheating", _("Cheating")
    PESTERING = "pestering", _("Pestering")


class Report(models.Model):
    """What one player told staff of another. It is kept until staff have dealt with it."""

    reporter = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="reports_made")
    subject = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    """As the reporter saw it."""
    complaint = models.CharField(max_length=16, choices=Complaint)
    note = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)
    game = models.ForeignKey(Game, null=True, on_delete=models.SET_NULL, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("Reports")
        default_permissions = ("view", "delete")
        constraints = [
            models.UniqueConstraint(
                name="one_report_of_a_kind", fields=["reporter", "subject", "complaint"]
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_complaint_display()}: {self.subject}"
