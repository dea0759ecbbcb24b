"""Tries and cards follow their player into an account and a download, and go with them."""

from typing import Any

from django.db.models import Exists, F, OuterRef
from django.utils.translation import ngettext

from accounts.models import Player
from puzzles.models import Puzzler
from puzzles.selectors import puzzler_of
from puzzles.services.answering import count_anew


def leave(player: Player, heir: Player | None) -> None:
    """Where both tried a puzzle, the earlier try is the first."""
    if heir is None:
        return
    player.puzzle_cards.update(player=heir)
    if player.puzzle_tries.exists():
        earlier = {"puzzle": OuterRef("puzzle"), "tried_at__lt": OuterRef("tried_at")}
        heir.puzzle_tries.filter(Exists(player.puzzle_tries.filter(**earlier))).delete()
        player.puzzle_tries.exclude(puzzle__in=heir.puzzle_tries.values("puzzle")).update(
            player=heir
        )
        count_anew(heir)


def worth_keeping() -> Exists:
    return Exists(Puzzler.objects.filter(player=OuterRef("pk"), solved__gt=0))


def belongings(guest: Player) -> list[str]:
    count = guest.puzzle_tries.count()
    words = ngettext("%(count)d puzzle", "%(count)d puzzles", count)
    return [words % {"count": count}] if count else []


def export(player: Player) -> dict[str, Any]:
    puzzler = puzzler_of(player)
    tries, cards = player.puzzle_tries.order_by("tried_at"), player.puzzle_cards.order_by("pk")
    return {
        "rating": puzzler.mu if puzzler.tried else None,
        "best_run": puzzler.best_run,
        "first_tries": list(tries.values("puzzle", "move", "is_right", "change", "tried_at")),
        "own_mistakes": list(cards.values("move", "run", "due_at", game=F("seat__game"))),
    }
