"""What a merge would cost a guest of the Daily, and this app's part of a member's download."""

from collections import defaultdict

from django.utils.translation import gettext as _

from accounts.models import Player
from daily.models import Attempt
from daily.selectors import streak_of
from rulings.selectors import concerning


def merge_warning(guest: Player, member: Player) -> str | None:
    if Attempt.objects.of(guest).in_open_rounds().exists():
        return _("A Daily that was begun as a guest never goes on the board by signing in.")
    return None


def export(player: Player) -> dict[str, object]:
    streak = streak_of(player)
    attempts = Attempt.objects.of(player).with_rulings().order_by("started_at")
    log = _log_by_game(player)
    return {
        "streak": streak.current,
        "best_streak": streak.best,
        "attempts": [_exported(attempt, log[attempt.game_key]) for attempt in attempts],
    }


def _exported(attempt: Attempt, rulings: object) -> dict[str, object]:
    return {
        "date": attempt.challenge.date.isoformat(),
        "rules": attempt.challenge.rules_key,
        "house": attempt.challenge.house,
        "opening": attempt.challenge.opening,
        "game": attempt.game_id,
        "entry": attempt.plays_as,
        "total": attempt.total,
        "badge": attempt.has_badge,
        "medal": attempt.medal and attempt.medal.value,
        "flagged": attempt.is_flagged,
        "voided": attempt.is_void,
        "cut_off": attempt.is_cut_off,
        "rulings": rulings,
    }


def _log_by_game(player: Player) -> dict[str, list[dict[str, object]]]:
    """Each void and each lifting, the latest first."""
    log: dict[str, list[dict[str, object]]] = defaultdict(list)
    for ruling in concerning(player):
        acts = [
            (ruling.lifted_at, False, ruling.lift_reason),
            (ruling.made_at, True, ruling.reason),
        ]
        log[ruling.game_key] += [
            {"at": at.isoformat(), "voids": voids, "reason": reason}
            for at, voids, reason in acts
            if at
        ]
    return log
