from dataclasses import asdict, replace
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from core.ids import ID_LENGTH, new_id
from yatzy.house import rules_of
from yatzy.pad import Entry, Gap, Pad
from yatzy.rules import Rules


class ScorePad(models.Model):
    """Whoever has the link may watch it. Only its keeper writes."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    keeper = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="score_pads")
    rules_key = models.CharField(max_length=32)
    house = models.TextField(blank=True, default="")
    """How the rules differ from that sheet's, in the canonical order."""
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
    shows_chances = models.BooleanField(default=False)
    """Followers see each player's chance to win."""
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)
    results = models.JSONField(null=True)
    """While it is finished: each player's total and place, and whether they left early."""
    finished_at = models.DateTimeField(null=True)
    """When it was first finished. It stays if a box is emptied, so that the pad is still kept."""

    def __str__(self) -> str:
        return self.id

    def save(self, **options: Any) -> None:
        self.results = _results(self.state)
        if self.results and not self.finished_at:
            self.finished_at = self.changed_at
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("scorepad", args=[self.id])

    @property
    def rules(self) -> Rules:
        return rules_of(self.rules_key, self.house)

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


def _results(pad: Pad) -> list[tuple[int, int, bool]] | None:
    """A pad that everyone left before the first score has none."""
    if not (pad.entries and pad.is_finished):
        return None
    return [
        (sheet.total, place, pad.left_early(player))
        for player, (sheet, place) in enumerate(zip(pad.sheets, pad.places, strict=True))
    ]


def _entry(stored: dict[str, Any]) -> Entry:
    return replace(Entry(**stored), dice=tuple(stored.get("dice", ())))


def _stored(entry: Entry) -> dict[str, Any]:
    fields = asdict(entry)
    dice = fields.pop("dice")
    return fields | {"dice": list(dice)} if dice else fields
