from dataclasses import asdict
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.models import GAME_ID_LENGTH, new_game_id
from yatzy.pad import Entry, Pad
from yatzy.rules import RULES, Rules


class ScorePad(models.Model):
    """Whoever has the link may watch it. Only its keeper writes."""

    id = models.CharField(primary_key=True, max_length=GAME_ID_LENGTH, default=new_game_id)
    keeper = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="score_pads")
    rules_key = models.CharField(max_length=32)
    names = models.JSONField()
    entries = models.JSONField(default=list)
    """Read them through `state`."""
    earlier_entries = models.JSONField(null=True)
    """As they were before the latest change, for Undo."""
    version = models.PositiveIntegerField(default=0)
    rematch = models.OneToOneField(
        "self", null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("scorepad", args=[self.id])

    @property
    def rules(self) -> Rules:
        return RULES[self.rules_key]

    @property
    def state(self) -> Pad:
        return self._pad(self.entries)

    @state.setter
    def state(self, state: Pad) -> None:
        self.entries = [asdict(entry) for entry in state.entries]

    @property
    def earlier_state(self) -> Pad | None:
        return None if self.earlier_entries is None else self._pad(self.earlier_entries)

    def is_kept_by(self, player: Player | None) -> bool:
        return player is not None and player.pk == self.keeper_id

    def _pad(self, entries: list[dict[str, Any]]) -> Pad:
        return Pad(self.rules, len(self.names), tuple(Entry(**entry) for entry in entries))
