"""Everything on the page of one day."""

from collections import Counter
from dataclasses import replace
from math import ceil
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

import charts
from accounts.models import Player
from core.faces import NOBODY
from core.standings import Row, Table, page_of
from daily import days
from daily.models import Attempt, Challenge
from daily.presenters.result import QUALITIES, present_result
from daily.presenters.terms import present_terms
from daily.selectors import attempt_of, streak_of
from games.models import Game, Round, Status
from yatzy.dice import commitment

BOARD_PAGE_SIZE = 10


def present_day(
    challenge: Challenge, player: Player | None, own: Attempt | None, *, site_url: str, page: str
) -> dict[str, Any]:
    round = challenge.opened_round
    result = present_result(own, round.perfect_total, site_url=site_url) if own else None
    board = page_of(challenge.attempts.board(), page, size=BOARD_PAGE_SIZE)
    is_today, is_closed = challenge.date == days.today(), round.is_closed
    may_see_games = is_closed or result is not None

    def row(attempt: Attempt, rank: int | None, *, is_ranked: bool = True) -> Row:
        plain = Row(
            rank,
            attempt.name,
            attempt.total or 0,
            url=reverse("profile", args=[attempt.name]) if attempt.player and is_ranked else "",
            face=attempt.player.face if attempt.player else NOBODY,
            is_own=attempt == own,
            is_ranked=is_ranked,
        )
        return with_game_and_medal(plain, attempt, attempt.player, may_see_games=may_see_games)

    day = date_format(challenge.date, _("j F Y"))
    counted_total, row_apart = None, None
    if own and result and not own.is_void:
        counted_total = own.total
        if own not in board:
            row_apart = row(own, result.placing.rank, is_ranked=own.is_on_board)
    rows = [row(attempt, attempt.rank) for attempt in board]
    return {
        "challenge": challenge,
        "round": round,
        "is_today": is_today,
        "is_closed": is_closed,
        "page_title": _("The Daily") if is_today else _("The Daily of %(day)s") % {"day": day},
        "date": date_format(challenge.date, _("l j F") if is_today else _("D j M Y")),
        "attempt": own,
        "result": result,
        **present_terms(challenge, own),
        "ruling_note": _ruling_note(own) if own else "",
        "qualities": QUALITIES,
        "streak": streak_of(player),
        "board": Table(rows, _("Score"), own=row_apart, page=board, anchor="board"),
        "board_title": _("The final board") if is_closed else _("The board so far"),
        "board_note": _board_note(not board, is_closed, may_see_games),
        "month": days.Month.of(challenge.date),
        "distribution": distribution(challenge, counted_total),
        "countdown": _countdown(challenge) if is_today or not is_closed else None,
        "left_over": _left_over(player) if is_today else None,
        "commitment": commitment(bytes.fromhex(round.secret)),
        "perfect_total": round.perfect_total if may_see_games else None,
        "unranked_game": _best_unranked_game(player, round) if player and is_closed else None,
    }


def with_game_and_medal(
    row: Row, attempt: Attempt, player: Player | None, *, may_see_games: bool
) -> Row:
    # A private profile lists its games nowhere, except to its owner.
    is_listed = row.is_own or bool(player and not player.is_private)
    has_link = may_see_games and is_listed and attempt.game_id is not None
    return replace(
        row,
        game_url=reverse("game", args=[attempt.game_id]) if has_link else "",
        mark="daily/row_medal.html" if attempt.medal else "",
        mark_of=attempt.medal,
    )


def _ruling_note(attempt: Attempt) -> str:
    if ruling := attempt.void:
        note = _("An editor has voided this attempt, so it counts for no rank, badge or streak.")
    elif ruling := attempt.bar:
        note = _("The site’s staff have left this result off the boards.")
    else:
        return ""
    return note + " " + _("Their reason: %(reason)s") % {"reason": ruling.reason}


def _board_note(is_empty: bool, is_closed: bool, may_see_games: bool) -> str:
    if is_empty and is_closed:
        return _("Nobody is on this day’s board.")
    if is_empty:
        return _("Nobody is on the board yet, so first place is free.")
    return "" if may_see_games else _("Finish your own attempt to see how the others played.")


def _countdown(challenge: Challenge) -> dict[str, str]:
    """The page's script keeps it running, and shows the link when it ends."""
    if challenge.date == days.today():
        moment, url = days.begins_at(challenge.date + days.ONE_DAY), reverse("daily")
        label, link = _("Next Daily in"), _("It’s here!")
    else:
        moment, url = challenge.opened_round.closes_at, challenge.get_absolute_url()
        label, link = _("This day closes in"), _("See the final board")
    seconds = max(0, ceil((moment - timezone.now()).total_seconds()))
    text = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return {"label": label, "seconds": str(seconds), "text": text, "link": link, "url": url}


def _left_over(player: Player | None) -> Attempt | None:
    """Yesterday's attempt, in the hour that is left to finish it."""
    attempt = attempt_of(player, days.today() - days.ONE_DAY)
    return attempt if attempt and attempt.is_playable else None


def _best_unranked_game(player: Player, round: Round) -> Game | None:
    games = round.games.filter(status=Status.FINISHED, attempt=None, seats__player=player)
    return games.order_by("-seats__total").first()


def distribution(challenge: Challenge, own_total: int | None = None) -> SafeString:
    """Empty while nobody has finished."""
    totals = [total or 0 for total in challenge.attempts.compared().values_list("total", flat=True)]
    if not totals:
        return SafeString()
    description = ngettext(
        "%(count)d finished game, with %(mean)d points.",
        "%(count)d finished games, guests’ included. The mean is %(mean)d points.",
        len(totals),
    )
    return charts.histogram(
        key="daily-scores",
        title=_("How everyone did"),
        description=description % {"count": len(totals), "mean": round(sum(totals) / len(totals))},
        counts=Counter(totals),
        label_title=_("Score"),
        value_title=_("Players"),
        highlight=own_total,
        highlight_label=_("You"),
    )
