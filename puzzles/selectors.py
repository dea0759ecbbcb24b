"""Which puzzle suits a player, and how they have done."""

import random

from django.db.models import Exists, F, OuterRef, QuerySet
from django.db.models.functions import Abs
from django.utils.translation import gettext as _

from accounts.models import Player
from core.refusals import NotFound
from core.sheets import first_sheet
from puzzles.forms import Wish
from puzzles.models import FirstTry, Puzzle, Puzzler
from yatzy.rules import RULES

EASIER_BY = 100
"""Than the player's own rating, so that they solve more than they miss."""
_SPREAD = 75
_NEAREST = 12


def puzzle_by_id(puzzle_id: str) -> Puzzle:
    puzzle = _offered().filter(pk=puzzle_id).first()
    if puzzle is None:
        raise NotFound(_("There is no such puzzle. If it was a link, check that all of it came."))
    return puzzle


def puzzler_of(player: Player | None) -> Puzzler:
    """Unsaved, before their first try."""
    if player is None:
        return Puzzler()
    return Puzzler.objects.filter(player=player).first() or Puzzler(player=player)


def first_try(player: Player | None, puzzle: Puzzle) -> FirstTry | None:
    return player.puzzle_tries.filter(puzzle=puzzle).first() if player else None


def usual_sheet(player: Player | None, puzzler: Puzzler) -> str:
    """That of their latest puzzle, or else of their latest game."""
    played = player.last_start.get("rules") if player else None
    return next(key for key in (puzzler.rules_key, played, first_sheet().key) if key in RULES)


def themes_in_stock() -> set[str]:
    return set(_offered().values_list("theme", flat=True).distinct())


def untried(puzzles: QuerySet[Puzzle], player: Player | None) -> QuerySet[Puzzle]:
    if player is None:
        return puzzles
    return puzzles.exclude(Exists(player.puzzle_tries.filter(puzzle=OuterRef("pk"))))


def next_puzzle(player: Player | None, wish: Wish) -> Puzzle | None:
    """A new one near their rating. Once they have tried all, any."""
    puzzler = puzzler_of(player)
    others = _offered().exclude(pk=wish.after)
    if wish.theme:
        others = others.filter(theme=wish.theme)
    of_sheet = others.filter(rules_key=wish.rules or usual_sheet(player, puzzler))
    if wish.theme:
        # A sheet may lack a theme, as one that is filled in order has no wrong box.
        pools = [of_sheet, others]
    else:
        # The same trap twice in a row catches nobody.
        last_theme = Puzzle.objects.filter(pk=wish.after).values("theme")
        pools = [of_sheet.exclude(theme__in=last_theme), of_sheet]
    distance = Abs(F("mu") - random.gauss(puzzler.mu - EASIER_BY, _SPREAD))
    for pool in pools:
        if nearest := list(untried(pool, player).order_by(distance, "pk")[:_NEAREST]):
            return random.choice(nearest)
    return pools[-1].order_by("?").first()


def _offered() -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(rules_key__in=RULES)
