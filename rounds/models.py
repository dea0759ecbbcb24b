from functools import cached_property
from typing import Self, TypeVar

from django.db import models
from django.db.models import Exists, F, Func, OuterRef, Q, Subquery
from django.db.models.functions import Rank
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.ids import ID_LENGTH, new_id
from games.models import Game, Round
from rulings import selectors as rulings
from rulings.models import Ruling

AnyAttempt = TypeVar("AnyAttempt", bound="Attempt")


class PlaysAs(models.TextChoices):
    RANKED = "ranked", _("Member")
    GUEST = "guest", _("Guest")
    UNRANKED = "unranked", _("Member, unranked")
    SPARE = "spare", _("Second attempt, made as a guest")


def voided() -> Q:
    return Q(rulings.is_void("game_key"))


def barred() -> Q:
    left_barred = Q(last_bar__isnull=False, last_bar__lifted_at__isnull=True)
    return Q(rulings.is_barred("player")) | left_barred


def suspected() -> Q:
    """Flagged, and not yet dealt with."""
    return Q(is_flagged=True) & ~voided()


class AttemptQuerySet(models.QuerySet[AnyAttempt]):
    """No rank or count is stored, so a void changes every figure at once."""

    def own(self) -> Self:
        """Each player's one attempt at a round."""
        return self.exclude(plays_as=PlaysAs.SPARE)

    def in_open_rounds(self) -> Self:
        return self.filter(round__closes_at__gt=timezone.now())

    def finished(self) -> Self:
        return self.own().filter(total__isnull=False)

    def counted(self) -> Self:
        """The results that are a player's to keep."""
        return self.finished().exclude(voided())

    def compared(self) -> Self:
        """The results that percentiles and distributions are made of."""
        return self.counted().exclude(barred())

    def ranked(self) -> Self:
        return self.compared().filter(plays_as=PlaysAs.RANKED)

    def with_rulings(self) -> Self:
        """For a list, so that no row has to ask."""
        return self.annotate(is_void=voided(), is_barred=barred())

    def with_ranks(self) -> Self:
        """Gives attempts at any rounds a `rank`, which is None for those that are off the board."""
        ranked = Attempt.objects.ranked()
        better = ranked.filter(round=OuterRef("round"), total__gt=OuterRef("total"))
        rank = Subquery(better.values(n=Func("pk", function="COUNT"))) + 1
        is_on_board = Exists(ranked.filter(pk=OuterRef("pk")))
        return self.annotate(rank=models.Case(models.When(is_on_board, then=rank)))

    def best_first(self) -> Self:
        """Of equal scores, the earlier is listed first."""
        return self.order_by(F("total").desc(nulls_last=True), "ended_at", "pk")

    def board(self) -> Self:
        """Of one round's attempts: those that are ranked, best first, each with its `rank`."""
        ranked = self.ranked().with_rulings().select_related("player__user")
        return ranked.annotate(rank=models.Window(Rank(), order_by=F("total").desc())).best_first()


class Attempt(models.Model):
    """It outlives its player and its game, without a name, so that a final board stays as it is."""

    round = models.ForeignKey(
        Round, on_delete=models.PROTECT, related_name="attempts", db_index=False
    )
    player = models.ForeignKey(
        Player, null=True, on_delete=models.SET_NULL, related_name="attempts"
    )
    game = models.OneToOneField(Game, null=True, on_delete=models.SET_NULL, related_name="attempt")
    game_key = models.CharField(max_length=ID_LENGTH, default=new_id, editable=False, db_index=True)
    """Its game's id, which a void names. It stays when the game goes."""
    last_bar = models.ForeignKey(Ruling, null=True, on_delete=models.PROTECT, related_name="+")
    """The bar that its player was under when they deleted their account."""
    plays_as = models.CharField(_("plays as"), max_length=16, choices=PlaysAs)
    started_at = models.DateTimeField(_("began"), default=timezone.now)
    ended_at = models.DateTimeField(_("ended"), null=True)
    total = models.PositiveSmallIntegerField(_("score"), null=True)
    """Set only if the sheet was filled."""

    turn_losses = models.JSONField(null=True, editable=False)
    """The expected points that each turn gave away. Set, with what follows, by the assessment."""
    accuracy = models.FloatField(null=True, editable=False)
    """From 0 to 100. None for a game that has no review."""
    poor_turns = models.PositiveSmallIntegerField(default=0)
    paid_off_turns = models.PositiveSmallIntegerField(default=0)
    windfall = models.FloatField(default=0)
    is_flagged = models.BooleanField(_("flagged"), default=False)

    objects = AttemptQuerySet.as_manager()

    rank: int | None

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                name="one_attempt_a_round",
                fields=["player", "round"],
                condition=~Q(plays_as=PlaysAs.SPARE),
            ),
            models.CheckConstraint(
                name="attempt_with_score_has_ended",
                condition=Q(total__isnull=True) | Q(ended_at__isnull=False),
            ),
        ]
        indexes = [
            models.Index(name="round_board", fields=["round", "-total", "ended_at"]),
            models.Index(name="under_way", fields=["game"], condition=Q(ended_at__isnull=True)),
        ]

    def __str__(self) -> str:
        return f"{self.name}, {self.round}"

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
        return self.ended_at is None and self.game_id is not None and not self.round.is_closed

    @property
    def is_cut_off(self) -> bool:
        """The round closed on it. It was not given up."""
        was_open = self.ended_at is None or self.ended_at >= self.round.closes_at
        return not self.is_finished and self.round.is_closed and was_open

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
