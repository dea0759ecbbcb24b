"""Boards as their pages show them."""

from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from leaderboards import boards
from leaderboards.boards import Period
from leaderboards.rating import PROVISIONAL_MATCHES
from leaderboards.selectors import Board, read_boards
from rulings.selectors import bar_of
from yatzy.rules import CLASSIC, RULES, Rules

OVERVIEW_SIZE = 3
BOARD_SIZE = 100


@dataclass(frozen=True, slots=True)
class TitledBoard:
    title: str
    url: str
    board: Board
    is_rating: bool = False
    is_provisional: bool = False


def overview(viewer: Player | None) -> dict[str, Any]:
    keys = {
        (rules, period): boards.score_board(rules.key, period)
        for rules in RULES.values()
        for period in Period
    }
    read = read_boards([*keys.values(), *boards.RATING_BOARDS], size=OVERVIEW_SIZE, viewer=viewer)
    sheets = [
        (rules, [_scores(rules, period, read[keys[rules, period]]) for period in Period])
        for rules in RULES.values()
    ]
    return _common(viewer, read) | {"sheets": sheets, "ratings": _ratings(read)}


def high_scores(rules: Rules, period: Period, viewer: Player | None) -> dict[str, Any]:
    key = boards.score_board(rules.key, period)
    read = read_boards([key], size=BOARD_SIZE, viewer=viewer)
    return _common(viewer, read) | {
        "rules": rules,
        "period": period,
        "periods": list(Period),
        "titled": _scores(rules, period, read[key]),
    }


def ratings(viewer: Player | None) -> dict[str, Any]:
    read = read_boards(boards.RATING_BOARDS, size=BOARD_SIZE, viewer=viewer)
    return _common(viewer, read) | {"ratings": _ratings(read)}


def home_board(viewer: Player | None) -> dict[str, Any]:
    """The freshest board with anyone on it, for the sheet that the viewer last played if it can."""
    last = viewer.last_start.get("rules") if viewer else None
    sheets = dict.fromkeys([RULES.get(last or "", CLASSIC), *RULES.values()])
    keys = {
        boards.score_board(rules.key, period): (rules, period)
        for rules in sheets
        for period in Period
    }
    read = read_boards(list(keys), size=OVERVIEW_SIZE, viewer=viewer)
    key = next((key for key in keys if read[key].top), None)
    if key is None:
        return {}
    rules, period = keys[key]
    return {"rules": rules, "titled": _scores(rules, period, read[key])}


def _scores(rules: Rules, period: Period, board: Board) -> TitledBoard:
    return TitledBoard(
        str(period.label), reverse("high-scores", args=[rules.key, period.value]), board
    )


def _ratings(read: dict[str, Board]) -> list[TitledBoard]:
    url, provisional = reverse("ratings"), read[boards.PROVISIONAL_RATINGS]
    return [
        TitledBoard(_("Established"), url, read[boards.RATINGS], is_rating=True),
        TitledBoard(_("Provisional"), url, provisional, is_rating=True, is_provisional=True),
    ]


def _common(viewer: Player | None, read: dict[str, Board]) -> dict[str, Any]:
    is_member = viewer is not None and viewer.user_id is not None
    would_be = [board.own.rank for board in read.values() if board.own and not is_member]
    return {
        "all_rules": RULES.values(),
        "provisional_matches": PROVISIONAL_MATCHES,
        "rank_to_claim": min(would_be, default=None),
        "bar": bar_of(viewer),
    }
