"""Counting an answer. The player's row is locked first, so of two at once only one counts."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.services import locked_player
from core.refusals import Stale
from puzzles.deck import OwnMistake, card_for, is_due
from puzzles.forms import Answer
from puzzles.models import Card, FirstTry, Puzzle, Puzzler
from puzzles.rating import Skill, after_try
from puzzles.selectors import first_try, puzzler_of

COMES_BACK_AFTER = [timedelta(days=days) for days in (1, 3, 10)]
"""By the right answers in a row. One more, and the mistake is learnt."""
# So that what was answered one evening is there the next, also a little earlier.
_LEEWAY = timedelta(hours=4)


def answer_puzzle(player: Player, puzzle: Puzzle, answer: Answer, *, is_rated: bool) -> None:
    """Does nothing after their first try."""
    is_right = answer.solves(puzzle.position)
    with transaction.atomic():
        _lock(player)
        if first_try(player, puzzle):
            return
        puzzle = Puzzle.objects.select_for_update(no_key=True).get(pk=puzzle.pk)
        tried = FirstTry(
            player=player,
            puzzle=puzzle,
            move=answer.written,
            is_right=is_right,
            puzzle_mu=puzzle.mu,
            puzzle_sigma=puzzle.sigma,
            change=0 if is_rated else None,
        )
        puzzler = puzzler_of(player)
        puzzle.skill = _add(puzzler, tried)
        for row in (tried, puzzler, puzzle):
            row.save()


def count_anew(player: Player) -> None:
    """From their tries in order, against each puzzle as it was rated then."""
    puzzler = Puzzler(player=player)
    tries = list(player.puzzle_tries.select_related("puzzle").order_by("tried_at", "pk"))
    for tried in tries:
        _add(puzzler, tried)
    FirstTry.objects.bulk_update(tries, ["change"], batch_size=500)
    puzzler.save()


def _add(puzzler: Puzzler, tried: FirstTry) -> Skill:
    """Changes both, and returns the puzzle's new rating."""
    puzzler.rules_key = tried.puzzle.rules_key
    puzzler.tried += 1
    puzzler.solved += tried.is_right
    puzzler.run = puzzler.run + 1 if tried.is_right else 0
    puzzler.best_run = max(puzzler.best_run, puzzler.run)
    before, of_puzzle = puzzler.mu, Skill(tried.puzzle_mu, tried.puzzle_sigma)
    if tried.change is not None:
        puzzler.skill, of_puzzle = after_try(puzzler.skill, of_puzzle, is_right=tried.is_right)
        tried.change = round(puzzler.mu) - round(before)
    return of_puzzle


@transaction.atomic
def answer_own(player: Player, mistake: OwnMistake, *, is_right: bool) -> None:
    """Does nothing unless the mistake is due, which it is not once it has been answered."""
    _lock(player)
    card = card_for(mistake)
    if not is_due(card):
        return
    card = card or Card(player=player, seat_id=mistake.seat_id, move=mistake.move)
    card.run = card.run + 1 if is_right else 0
    is_learnt = card.run >= len(COMES_BACK_AFTER)
    card.due_at = None if is_learnt else timezone.now() + COMES_BACK_AFTER[card.run] - _LEEWAY
    card.save()


def _lock(player: Player) -> None:
    if locked_player(player) is None:
        raise Stale(_("That page is out of date. Reload it and try again."))
