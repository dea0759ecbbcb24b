from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.models import Seat
from puzzles.rating import NEWCOMER, Skill
from yatzy import puzzles
from yatzy.position import Position
from yatzy.rules import RULES


class Rated(models.Model):
    mu = models.FloatField(default=NEWCOMER.mu)
    sigma = models.FloatField(default=NEWCOMER.sigma)

    class Meta:
        abstract = True

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @skill.setter
    def skill(self, skill: Skill) -> None:
        self.mu, self.sigma = skill


class Stock(models.Model):
    """How far the making of one sheet's puzzles has come."""

    rules_key = models.CharField(primary_key=True, max_length=32)
    games = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.games} games of {self.rules_key}"


class Puzzle(Rated):
    """It holds no answer: the solver judges each try."""

    id = models.CharField(primary_key=True, max_length=16)
    """A hash of the position, so that it tells nothing and is the same on every site."""
    rules_key = models.CharField(max_length=32)
    facts = models.JSONField()
    theme = models.CharField(max_length=32)
    """The kind of mistake that its tempting move is."""

    class Meta:
        indexes = [models.Index(name="puzzles_by_theme", fields=["rules_key", "theme"])]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.id])

    @cached_property
    def position(self) -> Position:
        return puzzles.load(RULES[self.rules_key], self.facts)


class FirstTry(models.Model):
    player = models.ForeignKey(
        Player, on_delete=models.CASCADE, related_name="puzzle_tries", db_index=False
    )
    puzzle = models.ForeignKey(Puzzle, on_delete=models.CASCADE, related_name="+")
    move = models.CharField(max_length=40, blank=True)
    """A box's key, or "keep" and the faces. Empty if they asked to be shown."""
    is_right = models.BooleanField()
    puzzle_mu = models.FloatField()
    puzzle_sigma = models.FloatField()
    """As it was rated then, so that two players' tries can be merged into one rating."""
    change = models.SmallIntegerField(null=True)
    """In the player's rating. None for practice on a theme, which is a hint and so is not rated."""
    tried_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_first_try", fields=["player", "puzzle"])]

    def __str__(self) -> str:
        return f"Try at {self.puzzle_id}"


class Puzzler(Rated):
    """What a player's first tries add up to."""

    player = models.OneToOneField(
        Player, primary_key=True, on_delete=models.CASCADE, related_name="+"
    )
    rules_key = models.CharField(max_length=32, blank=True)
    """Of the latest."""
    tried = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0)
    run = models.PositiveIntegerField(default=0)
    """How many of the latest were right."""
    best_run = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Puzzles of player {self.player_id}"


class Card(models.Model):
    """A mistake of the player's own that they have tried again. The review has its position."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="puzzle_cards")
    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="+", db_index=False)
    move = models.PositiveSmallIntegerField()
    run = models.PositiveSmallIntegerField(default=0)
    """Right answers in a row."""
    due_at = models.DateTimeField(null=True)
    """None once it is learnt."""

    class Meta:
        constraints = [models.UniqueConstraint(name="one_card_a_move", fields=["seat", "move"])]

    def __str__(self) -> str:
        return f"Move {self.move} of seat {self.seat_id}"
