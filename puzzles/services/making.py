"""Making puzzles: a first batch for each sheet, and another whenever a player is running short."""

from django.conf import settings
from django.db import transaction

from accounts.models import Player
from core.child import Child
from core.pending import Work
from puzzles import limits
from puzzles.models import Puzzle, Stock
from puzzles.rating import NEWCOMER
from puzzles.selectors import untried
from yatzy import puzzles
from yatzy.rules import RULES
from yatzy.solver import shelf

BATCH_PUZZLES, BATCH_GAMES = 60, 40
"""A batch ends at whichever it reaches first."""
RUNNING_SHORT = 15
_HARDER_IF_MEDIUM_FAILS = 120

_child = Child(most_seconds=300)


def order_first_batches() -> None:
    if settings.MAKES_PUZZLES:
        begun = {*Stock.objects.values_list("pk", flat=True), *MAKING.waiting()}
        for rules_key in (key for key in RULES if key not in begun):
            with transaction.atomic():
                MAKING.order(rules_key)


def keep_ahead_of(player: Player, rules_key: str, theme: str) -> None:
    of_sheet = Puzzle.objects.filter(rules_key=rules_key)
    left = untried(of_sheet.filter(theme=theme) if theme else of_sheet, player)
    is_short = settings.MAKES_PUZZLES and left[:RUNNING_SHORT].count() < RUNNING_SHORT
    if is_short and _room(rules_key) and not MAKING.waiting().filter(key=rules_key).exists():
        with transaction.atomic():
            MAKING.order(rules_key)


def store(finds: list[puzzles.Find]) -> None:
    Puzzle.objects.bulk_create(map(_puzzle, finds), ignore_conflicts=True)


def _puzzle(find: puzzles.Find) -> Puzzle:
    return Puzzle(
        id=puzzles.name_of(find.position),
        rules_key=find.position.sheet.rules.key,
        facts=puzzles.dump(find.position),
        theme=find.theme,
        mu=NEWCOMER.mu + _HARDER_IF_MEDIUM_FAILS * (1 if find.fools_medium else -1),
    )


def _room(rules_key: str) -> int:
    return max(limits.MOST_PUZZLES - Puzzle.objects.filter(rules_key=rules_key).count(), 0)


def _make_batch(rules_key: str) -> None:
    """The games are seeded by their numbers, so a batch that is made twice is stored once."""
    if rules_key not in RULES or not (room := _room(rules_key)):
        return
    stock = Stock.objects.filter(pk=rules_key).first() or Stock(rules_key)
    by_game = _child.run(
        shelf.with_tables_in,
        shelf.folders_in_use(),
        puzzles.finds_in_games,
        *(rules_key, stock.games, BATCH_PUZZLES, BATCH_GAMES),
    )
    stock.games += len(by_game)
    with transaction.atomic():
        store([find for finds in by_game for find in finds][:room])
        stock.save()


MAKING = Work("puzzles", _make_batch)
