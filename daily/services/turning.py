"""Opening today and closing the days before it. Any number of callers may do so at once."""

from datetime import date

from django.utils import timezone

from daily import days
from daily.models import Challenge
from games.models import Status, new_secret
from games.services import play


def turn_the_day() -> Challenge:
    """Returns today's challenge."""
    for challenge in Challenge.objects.filter(is_settled=False, closes_at__lte=timezone.now()):
        _settle(challenge)
    return _open(days.today())


def _open(day: date) -> Challenge:
    challenge, _ = Challenge.objects.get_or_create(
        date=day, defaults={"rules_key": days.rota_rules(day).key}
    )
    if not challenge.is_opened:
        # Only the first caller's update finds the row without a secret.
        unopened = Challenge.objects.filter(pk=challenge.pk, secret__isnull=True)
        unopened.update(secret=new_secret(), closes_at=days.closes_at(day))
        challenge.refresh_from_db()
    return challenge


def _settle(challenge: Challenge) -> None:
    unfinished = challenge.attempts.filter(ended_at__isnull=True, game__isnull=False)
    for game_id in list(unfinished.values_list("game", flat=True)):
        abandon(game_id)
    Challenge.objects.filter(pk=challenge.pk).update(is_settled=True)


def abandon(game_id: str) -> None:
    with play.locked(game_id) as game:
        if not game.is_over:
            play.end(game, Status.ABANDONED)
