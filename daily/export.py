"""This app's part of a member's download."""

from accounts.models import Player
from daily.models import Attempt
from daily.streaks import streak_of


def attempts_of(player: Player) -> dict[str, object]:
    streak = streak_of(player)
    attempts = player.daily_attempts.select_related("challenge").prefetch_related("rulings")
    return {
        "streak": streak.current,
        "best_streak": streak.best,
        "attempts": [_exported(attempt) for attempt in attempts.order_by("started_at")],
    }


def _exported(attempt: Attempt) -> dict[str, object]:
    return {
        "date": attempt.challenge.date.isoformat(),
        "rules": attempt.challenge.rules_key,
        "game": attempt.game_id,
        "entry": attempt.entry,
        "total": attempt.total,
        "badge": attempt.has_badge,
        "flagged": attempt.is_flagged,
        "voided": attempt.is_void,
        "rulings": [
            {"at": ruling.made_at.isoformat(), "voids": ruling.voids, "reason": ruling.reason}
            for ruling in attempt.rulings.all()
        ],
    }
