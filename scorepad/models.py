from dataclasses import asdict, replace
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from core.ids import ID_LENGTH, new_id
from yatzy.pad import Entry, Gap, Pad
from yatzy.rules import RULES, Rules


class ScorePad(models.Model):
    """Whoever has the link may watch it. Only its keeper writes."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    keeper = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="score_pads")
    rules_key = models.CharField(max_length=32)
    names = models.JSONField()
    entries = models.JSONField(default=list)
    """Read them through `state`."""
    turns = models.JSONField(default=dict)
    """The rest of `state`: emptied turns, and who came late or left."""
    earlier_entries = models.JSONField(null=True)
    """As they were before the latest change, for Undo."""
    earlier_turns = models.JSONField(default=dict)
    earlier_seats = models.JSONField(null=True)
    """If that change moved the players: where each sits now, or the name of one who is gone."""
    version = models.PositiveIntegerField(default=0)
    last_request = models.CharField(max_length=64, blank=True, default="")
    """A hash of the latest change that was sent with a version, to know it if it comes again."""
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
        return self._pad(self.names, self.entries, self.turns)

    @state.setter
    def state(self, state: Pad) -> None:
        self.entries = [_stored(entry) for entry in state.entries]
        self.turns = {
            "gaps": [asdict(gap) for gap in state.gaps],
            "latecomers": sorted(state.latecomers),
            "leavers": sorted(state.leavers),
        }

    @property
    def earlier_names(self) -> list[str]:
        """Undo brings back the seats, but not a name that has been mended since."""
        seats = self.earlier_seats or range(len(self.names))
        return [self.names[seat] if isinstance(seat, int) else seat for seat in seats]

    @property
    def earlier_state(self) -> Pad | None:
        if self.earlier_entries is None:
            return None
        return self._pad(self.earlier_names, self.earlier_entries, self.earlier_turns)

    def is_kept_by(self, player: Player | None) -> bool:
        return player is not None and player.pk == self.keeper_id

    def _pad(self, names: list[str], entries: list[dict[str, Any]], turns: dict[str, Any]) -> Pad:
        return Pad(
            self.rules,
            len(names),
            tuple(map(_entry, entries)),
            tuple(Gap(**gap) for gap in turns.get("gaps", ())),
            frozenset(turns.get("latecomers", ())),
            frozenset(turns.get("leavers", ())),
        )


def _entry(stored: dict[str, Any]) -> Entry:
    return replace(Entry(**stored), dice=tuple(stored.get("dice", ())))


def _stored(entry: Entry) -> dict[str, Any]:
    fields = asdict(entry)
    dice = fields.pop("dice")
    return fields | {"dice": list(dice)} if dice else fields
