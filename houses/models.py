from django.db import models
from django.utils import timezone

from accounts.models import Player
from yatzy.house import rules_of
from yatzy.rules import Rules

LONGEST_NAME = 40
MOST_KEPT = 12


class KeptRules(models.Model):
    """A player's name for a set of house rules. Games and pads hold their own copy of the rules."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="kept_rules")
    rules_key = models.CharField(max_length=32)
    house = models.TextField()
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    kept_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="rules_kept_once", fields=["player", "rules_key", "house"])
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Rules:
        return rules_of(self.rules_key, self.house)
