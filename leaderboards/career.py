"""Reading one player's games, in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Count, F, Q, QuerySet

from accounts.models import Player
from games.models import SHARED_DICE_MODES, Level, Mode
from leaderboards.figures import Figures
from leaderboards.models import Outcome, Result, Unranked

FREQUENT_OPPONENTS = 8


class Record(NamedTuple):
    won: int = 0
    tied: int = 0
    lost: int = 0


@dataclass(frozen=True)
class Career:
    """A player's games on one sheet and of one kind, or with an empty filter all of them."""

    player: Player
    rules_key: str = ""
    mode: str = ""

    @cached_property
    def tallies(self) -> dict[tuple[str, str], Figures]:
        """By sheet and kind of game, whatever the filter."""
        rows = self.player.tallies.order_by("rules_key", "mode")
        return {(row.rules_key, row.mode): Figures.from_json(row.figures) for row in rows}

    @cached_property
    def by_sheet(self) -> dict[str, Figures]:
        sheets: dict[str, Figures] = defaultdict(Figures)
        for (rules_key, mode), figures in self.tallies.items():
            if self.rules_key in ("", rules_key) and self.mode in ("", mode):
                sheets[rules_key].add(figures if self._owns_scores(mode) else _as_host(figures))
        return dict(sheets)

    @cached_property
    def total(self) -> Figures:
        total = Figures()
        for figures in self.by_sheet.values():
            total.add(figures)
        return total

    def best(self, rules_key: str) -> int | None:
        """Dice that could be known make no best score, unless only they are asked for."""
        if self.mode:
            return self.by_sheet[rules_key].best
        bests = (
            figures.best
            for (key, mode), figures in self.tallies.items()
            if key == rules_key and mode not in SHARED_DICE_MODES and self._owns_scores(mode)
        )
        return max((best for best in bests if best is not None), default=None)

    def history(self) -> QuerySet[Result]:
        results = self.player.results.filter(**self._filter)
        return results.dated().defer("figures").order_by("-finished_at", "-game")

    def latest_scores(self, rules_key: str, limit: int) -> list[int]:
        """Oldest first."""
        results = self.history().filter(rules_key=rules_key).exclude(unranked=Unranked.VOID)
        if not self._owns_scores(Mode.LOCAL):
            results = results.exclude(mode=Mode.LOCAL)
        totals = results.filter(total__isnull=False).values_list("total", flat=True)[:limit]
        return [total for total in totals if total is not None][::-1]

    def against_bots(self) -> dict[Level, Record]:
        rows = self._records("level", ~Q(level=""))
        records = {level: Record(*counts) for level, *counts in rows}
        return {level: records[level] for level in Level if level in records}

    def against_people(self) -> list[tuple[Player | None, Record]]:
        """The most frequent opponents. None stands for all who have gone, together."""
        rows = self._records("opponent", Q(level=""))
        games = F("won") + F("tied") + F("lost")
        top = list(
            rows.order_by(games.desc(), F("opponent").asc(nulls_last=True))[:FREQUENT_OPPONENTS]
        )
        people = Player.objects.select_related("user").in_bulk([row[0] for row in top])
        return [(people.get(key), Record(*counts)) for key, *counts in top]

    def _records(self, by: str, kind: Q) -> QuerySet[Any, Any]:
        counts = {name: Count("pk", filter=Q(outcome=name)) for name in Outcome.values}
        encounters = self.player.encounters.filter(kind, **self._filter)
        grouped: QuerySet[Any, Any] = encounters.values(by).annotate(**counts)
        return grouped.values_list(by, *Record._fields)

    def _owns_scores(self, mode: str) -> bool:
        """Around one device the site can't tell which sheet was the player's own."""
        return mode != Mode.LOCAL or self.mode == Mode.LOCAL

    @property
    def _filter(self) -> dict[str, str]:
        chosen = {"rules_key": self.rules_key, "mode": self.mode}
        return {name: value for name, value in chosen.items() if value}


def _as_host(figures: Figures) -> Figures:
    """The games and their dice, without anyone's sheet."""
    hosted = Figures(faces=figures.faces)
    hosted.counts.update({name: figures.counts[name] for name in ("games", "given_up")})
    return hosted
