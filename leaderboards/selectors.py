"""Reading boards, ratings and a player's career, in queries that don't grow with the site."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from django.db.models import (
    Case,
    Count,
    Exists,
    F,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Sum,
    TextField,
    Value,
    When,
)
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Coalesce

from accounts.models import Player
from core.models import Job
from games.models import Game, Level, Seat
from leaderboards import rating
from leaderboards.figures import Figures
from leaderboards.models import (
    FrozenRating,
    Headcount,
    Outcome,
    RatedSeat,
    Result,
    Standing,
    Unranked,
)
from leaderboards.rating import NEWCOMER, Skill
from leaderboards.results import OPENING, variant_of
from rulings.selectors import is_barred
from yatzy.house import rules_of
from yatzy.rules import Rules
from yatzy.setup import PRESETS, Company, DiceScheme, Setup

COUNT_JOB = "count"
_BOARD_ORDER = ("-value", "reached_at", "player")
FREQUENT_OPPONENTS = 8
MOST_HOUSE_RULES = 20
_HOUSE = KeyTextTransform("house", "game__setup")


@dataclass(slots=True)
class Board:
    top: list[Standing] = field(default_factory=list)
    own: Standing | None = None
    """The viewer's row, if it is not in the top."""


def read_boards(keys: Sequence[str], *, size: int, viewer: Player | None) -> dict[str, Board]:
    """The top of each board and the viewer's own row, in two queries."""
    listed = Standing.objects.filter(listed=True).order_by(*_BOARD_ORDER)
    # A union, because PostgreSQL reads the whole table for the same tops joined by OR.
    first, *others = (
        Standing.objects.filter(pk__in=listed.filter(board=key).values("pk")[:size]).values("pk")
        for key in keys
    )
    tops = first.union(*others, all=True)
    boards = {key: Board() for key in keys}
    for row in _ranked(Standing.objects.filter(pk__in=tops)):
        row.is_own = row.player == viewer
        boards[row.board].top.append(row)
    for key, row in (rows_of(viewer, keys) if viewer else {}).items():
        if not any(shown.is_own for shown in boards[key].top):
            row.is_own = True
            boards[key].own = row
    return boards


def rows_of(player: Player, keys: Sequence[str]) -> dict[str, Standing]:
    return {row.board: row for row in _ranked(player.standings.filter(board__in=keys))}


def rank_of(board: str, value: int, *, behind: Sequence[int] = ()) -> int:
    """Equal values share a rank. `behind` are players with a better score, counted or not."""
    above = {"board": board, "value__gt": value}
    counted = Standing.objects.filter(**above, player=OuterRef("pk"))
    coming = _listed().filter(pk__in=behind).exclude(Exists(counted))
    # One query, or a count could fall between two and be seen twice.
    ahead = Headcount.objects.filter(**above).values_list("players", flat=True)
    return 1 + sum(ahead.union(coming.values_list(Value(1)), all=True))


def is_listed(player_id: int) -> bool:
    return _listed().filter(pk=player_id).exists()


def _listed() -> QuerySet[Player]:
    return Player.objects.filter(user__isnull=False).exclude(is_barred("pk"))


def _ranked(standings: QuerySet[Standing]) -> QuerySet[Standing]:
    above = Headcount.objects.filter(board=OuterRef("board"), value__gt=OuterRef("value"))
    ahead = Subquery(above.values("board").annotate(total=Sum("players")).values("total"))
    ranked = standings.annotate(rank=Coalesce(ahead, 0) + 1)  # type: ignore[no-redef]
    return ranked.select_related("player__user").order_by(*_BOARD_ORDER)


def latest_matches(player_id: int) -> QuerySet[RatedSeat]:
    return RatedSeat.objects.filter(player=player_id).order_by("-finished_at", "-game")


def rating_changes(game: Game, places: Sequence[int]) -> list[tuple[Skill, Skill]] | None:
    """Each seat's rating before and after a match, whether or not it has been counted.

    None while one of its players has an earlier match that has not been.
    """
    if _uncounted_matches(game).filter(game__finished_at__lt=game.finished_at).exists():
        return None
    before = [_skill_before(game, seat) for seat in game.seating]
    return list(zip(before, rating.after_match(before, places), strict=True))


def matches_waiting_for(game: Game) -> set[str]:
    """The later matches of its players, whose tables can show no change until it is counted."""
    uncounted = _uncounted_matches(game).filter(game__finished_at__gt=game.finished_at)
    counted = RatedSeat.objects.filter(player__in=_players(game), finished_at__gt=game.finished_at)
    return {*uncounted.values_list("game", flat=True), *counted.values_list("game", flat=True)}


def _players(game: Game) -> list[int]:
    return [seat.player_id for seat in game.seating if seat.player_id]


def _uncounted_matches(game: Game) -> QuerySet[Seat]:
    """Its players' seats in rated matches that wait for their first count."""
    waiting = Job.objects.filter(kind=COUNT_JOB).values("key")
    pending = Seat.objects.filter(game__in=waiting, game__rated=True)
    return pending.filter(player__in=_players(game), game__results__isnull=True)


def _skill_before(game: Game, seat: Seat) -> Skill:
    if seat.player_id:
        earlier = latest_matches(seat.player_id).filter(finished_at__lt=game.finished_at)
        return skill_after(earlier.first())
    frozen = FrozenRating.objects.filter(seat=seat).first()
    return Skill(frozen.mu, frozen.sigma) if frozen else NEWCOMER


def skill_after(seat: RatedSeat | None) -> Skill:
    return Skill(seat.mu, seat.sigma) if seat else NEWCOMER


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
    variant: str = ""
    """Whose figures to read: by default the standard games'. The whole history has all."""

    @cached_property
    def _all_tallies(self) -> list[Any]:
        """A variant names no rules, so each is read from a game that was counted under it."""
        counted = Result.objects.filter(
            player=self.player, rules_key=OuterRef("rules_key"), variant=OuterRef("variant")
        )
        house = Subquery(counted.values(house=_HOUSE)[:1], TextField())
        if_changed = Case(When(variant__in=("", OPENING), then=None), default=house)
        rows = self.player.tallies.annotate(house=if_changed)
        return list(rows.order_by("rules_key", "variant", "mode"))

    def under(self, rules: Rules | None, mode: str) -> Self:
        """With another filter, and without reading the tallies again."""
        key, variant = (rules.key, variant_of(Setup(rules))) if rules else ("", "")
        career = replace(self, rules_key=key, mode=mode, variant=variant)
        vars(career)["_all_tallies"] = self._all_tallies
        return career

    def house_rules(self) -> list[Rules]:
        """Those that were played most, whatever the filter."""
        games: Counter[tuple[str, str]] = Counter()
        for row in self._all_tallies:
            if row.house:
                games[row.rules_key, row.house] += Figures.from_json(row.figures).counts["games"]
        return [rules_of(*named) for named, _count in games.most_common(MOST_HOUSE_RULES)]

    @cached_property
    def tallies(self) -> dict[tuple[str, str], Figures]:
        """By sheet and kind of game, whatever the filter."""
        return self.tallies_of(self.variant)

    def tallies_of(self, variant: str) -> dict[tuple[str, str], Figures]:
        rows = (row for row in self._all_tallies if row.variant == variant)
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
            if key == rules_key
            and self._owns_scores(mode)
            and PRESETS[mode].dice != DiceScheme.SHARED
        )
        return max((best for best in bests if best is not None), default=None)

    def history(self) -> QuerySet[Result]:
        results = self.player.results.filter(**self._filter)
        if self.rules_key:
            results = results.filter(variant=self.variant)
        named = results.annotate(house=_HOUSE)  # type: ignore[no-redef]
        return named.dated().defer("figures").order_by("-finished_at", "-game")

    def latest_scores(self, rules_key: str, limit: int) -> list[int]:
        """Oldest first."""
        results = self.history().filter(rules_key=rules_key, variant=self.variant)
        hosted = [mode for mode in PRESETS if not self._owns_scores(mode)]
        results = results.exclude(unranked=Unranked.VOID).exclude(mode__in=hosted)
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
        encounters = self.player.encounters.filter(kind, variant=self.variant, **self._filter)
        grouped: QuerySet[Any, Any] = encounters.values(by).annotate(**counts)
        return grouped.values_list(by, *Record._fields)

    def _owns_scores(self, mode: str) -> bool:
        """Around one device the site can't tell which sheet was the player's own."""
        return PRESETS[mode].company != Company.ONE_DEVICE or mode == self.mode

    @property
    def _filter(self) -> dict[str, str]:
        chosen = {"rules_key": self.rules_key, "mode": self.mode}
        return {name: value for name, value in chosen.items() if value}


def _as_host(figures: Figures) -> Figures:
    """The games and their dice, without anyone's sheet."""
    hosted = Figures(faces=figures.faces)
    hosted.counts.update({name: figures.counts[name] for name in ("games", "given_up")})
    return hosted
