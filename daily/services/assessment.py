"""What the solver says of a finished attempt. It is worked out once, by a task or on demand."""

from django.db.models import QuerySet

from core.refusals import NotFound
from daily import peeking
from daily.models import Attempt, Challenge
from reviews.services import review_for
from yatzy.review import perfect_score

_BATCH = 50


def unassessed() -> QuerySet[Attempt]:
    waiting = Attempt.objects.filter(total__isnull=False, turn_losses__isnull=True)
    return waiting.filter(game__isnull=False).select_related("game", "challenge")


def assess_overlooked() -> None:
    """Catches up on tasks that the broker lost."""
    for attempt in unassessed().order_by("ended_at")[:_BATCH]:
        assess(attempt)


def assess(attempt: Attempt) -> None:
    game = attempt.game
    if game is None or not attempt.is_finished or attempt.turn_losses is not None:
        return
    try:
        turns = review_for(game).seats[0].turns
    except NotFound:  # A damaged record, which the review has logged. The score still stands.
        turns = ()
    evidence = peeking.evidence_in(turns, bytes.fromhex(game.secret))
    attempt.turn_losses = [round(turn.lost, 2) for turn in turns]
    attempt.poor_turns, attempt.paid_off_turns = evidence.poor_turns, evidence.paid_off_turns
    attempt.windfall, attempt.is_flagged = evidence.windfall, evidence.is_suspicious
    attempt.save(
        update_fields=["turn_losses", "poor_turns", "paid_off_turns", "windfall", "is_flagged"]
    )
    perfect_total(attempt.challenge)


def perfect_total(challenge: Challenge) -> int:
    """Only for a day whose sheet can no longer change."""
    if challenge.perfect_total is None:
        secret = bytes.fromhex(challenge.secret or "")
        challenge.perfect_total = perfect_score(challenge.rules, secret)
        challenge.save(update_fields=["perfect_total"])
    return challenge.perfect_total
