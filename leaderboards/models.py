"""`FrozenRating` and `FormerAttempt` are facts. All else follows from them, play and rulings."""

from datetime import date
from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.models import Game, Level, Mode, Seat
from leaderboards.seasons import Season, Span
from rounds.models import Attempt


class Unranked(models.TextChoices):
    """Why a score is no high score."""

    VOID = "void", _("Voided")
    GIVEN_UP = "given_up", _("Given up")
    DAY_CLOSED = "day_closed", _("The day closed first")
    UNFINISHED = "unfinished", _("Not finished")
    ONE_DEVICE = "one_device", _("Around one device")
    SHARED_DICE = "shared_dice", _("Shared dice")
    NOT_STANDARD = "not_standard", _("Not a standard game")
    ASSISTED = "assisted", _("Assisted")
    STAND_IN = "stand_in", _("A bot played a turn")


class Outcome(models.TextChoices):
    WON = "won", _("Won")
    TIED = "tied", _("Tied")
    LOST = "lost", _("Lost")


class FrozenRating(models.Model):
    """What a deleted member was rated in one match, so that their opponent's rating replays."""

    seat = models.OneToOneField(Seat, primary_key=True, on_delete=models.CASCADE, related_name="+")
    mu = models.FloatField()
    sigma = models.FloatField()

    def __str__(self) -> str:
        return f"{self.mu:.0f} in seat {self.seat_id}"


class FormerAttempt(models.Model):
    """Says which Dailies one deleted member played, so that their past seasons still add up."""

    attempt = models.OneToOneField(
        Attempt, primary_key=True, on_delete=models.CASCADE, related_name="former"
    )
    entrant = models.BigIntegerField()
    """The same for all of them: the id of the first."""
    left_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Attempt {self.attempt_id} of former player {self.entrant}"


class WriterLock(models.Model):
    """One row, locked by whoever changes the figures."""

    def __str__(self) -> str:
        return "The statistics' lock"


class Counted(models.Model):
    """What a game is counted under. Only figures of one sheet and variant compare."""

    rules_key = models.CharField(_("sheet"), max_length=32)
    variant = models.CharField(
        max_length=64,
        blank=True,
    )
    """Empty for a standard game. See `results.variant_of`."""
    mode = models.CharField(_("kind of game"), max_length=16, choices=Mode)

    class Meta:
        abstract = True


class ResultQuerySet(models.QuerySet["Result"]):
    def dated(self) -> Self:
        """Reads what `day` needs."""
        return self.annotate(daily_date=models.F("game__attempt__round__challenge__date"))


class Result(Counted):
    """One player's part in one game that has ended."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="results", db_index=False)
    player = models.ForeignKey(
        Player,
        verbose_name=_("player"),
        on_delete=models.CASCADE,
        related_name="results",
        db_index=False,
    )
    finished_at = models.DateTimeField(_("ended"))
    total = models.PositiveSmallIntegerField(_("score"), null=True)
    """None if not finished. Around one device, the winner's."""
    outcome = models.CharField(max_length=8, choices=Outcome, blank=True)
    """Empty without an opponent."""
    unranked = models.CharField(_("unranked"), max_length=16, choices=Unranked, blank=True)
    figures = models.JSONField()

    objects = ResultQuerySet.as_manager()
    daily_date: date | None
    house: str | None

    class Meta:
        verbose_name = _("result")
        verbose_name_plural = _("results")
        indexes = [
            models.Index(name="history", fields=["player", "-finished_at", "-game"]),
            models.Index(
                name="history_by_sheet", fields=["player", "rules_key", "-finished_at", "-game"]
            ),
        ]
        constraints = [models.UniqueConstraint(name="counted_once", fields=["game", "player"])]

    def __str__(self) -> str:
        return f"{self.player} in {self.game_id}"

    @property
    def day(self) -> date:
        """A Daily belongs to its own day, even if it ended after midnight."""
        return self.daily_date or timezone.localdate(self.finished_at)


class Encounter(Counted):
    """How a player did in one game against one person, or against its best bot.

    With neither an opponent nor a level, it was against a person who has since gone.
    """

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="encounters")
    opponent = models.ForeignKey(Player, null=True, on_delete=models.SET_NULL, related_name="+")
    level = models.CharField(max_length=16, choices=Level, blank=True)
    outcome = models.CharField(max_length=8, choices=Outcome)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="opponent_is_not_both_person_and_bot",
                condition=models.Q(opponent__isnull=True) | models.Q(level=""),
            )
        ]

    def __str__(self) -> str:
        return f"{self.player} against {self.opponent or self.level}"


class Tally(Counted):
    """The sum of a player's results on one sheet in one kind of game."""

    player = models.ForeignKey(
        Player, on_delete=models.CASCADE, related_name="tallies", db_index=False
    )
    figures = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_tally", fields=["player", "rules_key", "variant", "mode"]
            )
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.rules_key}, {self.mode}"


class RatedSeat(models.Model):
    """One side of a rated match, with its rating before and after."""

    seat = models.OneToOneField(Seat, primary_key=True, on_delete=models.CASCADE, related_name="+")
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="+")
    player = models.ForeignKey(
        Player, null=True, on_delete=models.SET_NULL, related_name="rated_seats", db_index=False
    )
    finished_at = models.DateTimeField(db_index=True)
    place = models.PositiveSmallIntegerField()
    matches = models.PositiveIntegerField(default=0)
    """How many the player has played, this one included."""
    mu_before = models.FloatField(default=0)
    sigma_before = models.FloatField(default=0)
    mu = models.FloatField(default=0)
    sigma = models.FloatField(default=0)

    class Meta:
        indexes = [models.Index(name="rating_history", fields=["player", "-finished_at", "-game"])]

    def __str__(self) -> str:
        return f"{self.player} in {self.game_id}"


class Standing(models.Model):
    """A player's row on a board."""

    board = models.CharField(max_length=64)
    player = models.ForeignKey(
        Player, on_delete=models.CASCADE, related_name="standings", db_index=False
    )
    value = models.IntegerField()
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="+")
    reached_at = models.DateTimeField()
    listed = models.BooleanField()
    """False for guests and barred members, who only see where they would stand."""

    # Set as a board is read.
    rank: int
    is_own = False

    class Meta:
        indexes = [
            models.Index(
                name="top_of_board",
                fields=["board", "-value", "reached_at", "player"],
                condition=models.Q(listed=True),
            )
        ]
        constraints = [models.UniqueConstraint(name="one_row_a_player", fields=["player", "board"])]

    def __str__(self) -> str:
        return f"{self.player}: {self.value} on {self.board}"


class Headcount(models.Model):
    """How many listed players share a value. A rank adds these up instead of counting rows."""

    board = models.CharField(max_length=64)
    value = models.IntegerField()
    players = models.PositiveIntegerField()

    class Meta:
        db_table = "leaderboards_rung"  # As backups name it.
        constraints = [models.UniqueConstraint(name="one_rung_a_value", fields=["board", "value"])]

    def __str__(self) -> str:
        return f"{self.players} at {self.value} on {self.board}"


class FinalSeason(models.Model):
    """A week or a month that has ended, as it was when its titles were given."""

    span = models.CharField(max_length=8, choices=Span)
    first = models.DateField()
    players = models.PositiveIntegerField()
    rulings_version = models.PositiveIntegerField()
    left_out = models.CharField(max_length=64)
    """A digest of the attempts that rulings took out. While that is the same, so is the table."""

    class Meta:
        constraints = [models.UniqueConstraint(name="season_ends_once", fields=["span", "first"])]

    def __str__(self) -> str:
        return self.season.key

    @property
    def season(self) -> Season:
        return Season.of(self.span, self.first)


class Title(models.Model):
    """First place in a season. It outlives its player, without a name."""

    final = models.ForeignKey(FinalSeason, on_delete=models.CASCADE, related_name="titles")
    player = models.ForeignKey(Player, null=True, on_delete=models.SET_NULL, related_name="titles")
    points = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.player} in {self.final}"
