"""Everything on the page of one day."""

from collections.abc import Iterable
from typing import Any

from django.core.paginator import Paginator
from django.utils.translation import gettext as _

from accounts.models import Player
from daily import days, standings
from daily.models import Attempt, Challenge
from daily.months import Month
from daily.presenters import countdown, sharing
from daily.presenters.distribution import distribution
from daily.presenters.result import present_result
from daily.services import assessment
from daily.streaks import streak_of
from games.models import Game, Mode, Status
from yatzy.dice import commitment

BOARD_PAGE_SIZE = 10


def present_day(
    challenge: Challenge, player: Player | None, *, site_url: str, page: str
) -> dict[str, Any]:
    attempt, streak = standings.attempt_of(player, challenge), streak_of(player)
    result = present_result(attempt, site_url=site_url) if attempt else None
    board = Paginator(standings.board(challenge), BOARD_PAGE_SIZE).get_page(page)
    is_today, is_closed = challenge.date == days.today(), challenge.is_closed
    may_see_games = is_closed or result is not None
    return {
        "challenge": challenge,
        "is_today": is_today,
        "is_closed": is_closed,
        "attempt": attempt,
        "result": result,
        "ruling_note": _ruling_note(attempt) if attempt else "",
        "qualities": sharing.QUALITIES,
        "streak": streak,
        "board": board,
        "is_own_row_apart": result and attempt and not attempt.is_void and attempt not in board,
        "may_see_games": may_see_games,
        "linked_games": _listed_games(board, attempt) if may_see_games else set(),
        "month": Month.of(challenge.date),
        "distribution": distribution(challenge, _counted_total(attempt)),
        "next_daily": countdown.to_next_daily(),
        "closing": countdown.countdown_to(challenge.closes_at or days.closes_at(challenge.date)),
        "left_over": _left_over(player, challenge) if is_today else None,
        "commitment": commitment(bytes.fromhex(challenge.secret or "")),
        "perfect_total": assessment.perfect_total(challenge) if is_closed else None,
        "unranked_game": _best_unranked_game(player, challenge) if is_closed else None,
    }


def _ruling_note(attempt: Attempt) -> str:
    if ruling := attempt.void:
        note = _("An editor has voided this attempt, so it counts for no rank, badge or streak.")
    elif ruling := attempt.bar:
        note = _("The site’s staff have left this result off the boards.")
    else:
        return ""
    return note + " " + _("Their reason: %(reason)s") % {"reason": ruling.reason}


def _listed_games(board: Iterable[Attempt], own: Attempt | None) -> set[str]:
    """A private profile lists its games nowhere, except to its owner."""
    public = [row for row in board if row.player and not row.player.is_private]
    return {row.game_id for row in [*public, own] if row and row.game_id}


def _counted_total(attempt: Attempt | None) -> int | None:
    return attempt.total if attempt and not attempt.is_void else None


def _left_over(player: Player | None, today: Challenge) -> Attempt | None:
    """Yesterday's attempt, in the hour that is left to finish it."""
    if player is None:
        return None
    earlier = player.daily_attempts.own().filter(challenge__date=today.date - days.ONE_DAY)
    attempt = earlier.select_related("challenge").first()
    return attempt if attempt and attempt.is_playable else None


def _best_unranked_game(player: Player | None, challenge: Challenge) -> Game | None:
    if player is None:
        return None
    games = Game.objects.filter(mode=Mode.ARCHIVE, status=Status.FINISHED, secret=challenge.secret)
    return games.filter(seats__player=player).order_by("-seats__total").first()
