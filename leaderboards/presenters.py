"""Boards as their pages show them."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from core.sheets import first_sheet, sheets_in_order
from leaderboards.boards import PROVISIONAL_RATINGS, RATING_BOARDS, RATINGS, Period, score_board
from leaderboards.models import Standing
from leaderboards.rating import PROVISIONAL_MATCHES
from leaderboards.selectors import Board, read_boards
from rulings.selectors import bar_of
from yatzy.rules import RULES, Rules

OVERVIEW_SIZE = 3
BOARD_SIZE = 100


class Link(NamedTuple):
    label: str
    url: str
    is_current: bool


@dataclass(frozen=True, slots=True)
class TitledBoard:
    title: str
    url: str
    board: Board
    is_rating: bool = False
    is_provisional: bool = False
    hint: str = ""

    @property
    def rows(self) -> list[tuple[Standing, bool]]:
        """The top and then the viewer's own, each with whether it links to its game."""
        return [
            (row, not self.is_rating and (row.is_own or not row.player.is_private))
            for row in (*self.board.top, self.board.own)
            if row
        ]

    @property
    def podium(self) -> list[Standing]:
        return [] if self.is_provisional else self.board.top[:3]


def overview(viewer: Player | None) -> dict[str, Any]:
    keys = {(key, period): score_board(key, period) for key in RULES for period in Period}
    read = read_boards([*keys.values(), *RATING_BOARDS], size=OVERVIEW_SIZE, viewer=viewer)
    groups = [
        (_(rules.name), [_scores(rules, period, read[keys[key, period]]) for period in Period])
        for key, rules in RULES.items()
    ]
    groups.insert(1, (_("Ratings"), _ratings(read)))
    return _common(viewer, read, reverse("leaderboards")) | {"groups": groups}


def high_scores(rules: Rules, period: Period, viewer: Player | None) -> dict[str, Any]:
    key = score_board(rules.key, period)
    read = read_boards([key], size=BOARD_SIZE, viewer=viewer)
    return _common(viewer, read, _url(rules, period), period) | {
        "rules": rules,
        "periods": [Link(str(each.label), _url(rules, each), each == period) for each in Period],
        "titled": _scores(rules, period, read[key]),
    }


def ratings(viewer: Player | None) -> dict[str, Any]:
    read = read_boards(RATING_BOARDS, size=BOARD_SIZE, viewer=viewer)
    return _common(viewer, read, reverse("ratings")) | {"ratings": _ratings(read)}


def home_board(viewer: Player | None) -> dict[str, Any]:
    """The freshest board with anyone on it, for the sheet that the viewer last played if it can."""
    last = viewer.last_start.get("rules") if viewer else None
    sheets = [RULES.get(last or "", first_sheet()), *RULES.values()]
    keys = {score_board(each.key, period): (each, period) for each in sheets for period in Period}
    read = read_boards(list(keys), size=OVERVIEW_SIZE, viewer=viewer)
    for key, (rules, period) in keys.items():
        if read[key].top:
            return {"rules": rules, "titled": _scores(rules, period, read[key])}
    return {}


def _url(rules: Rules, period: Period) -> str:
    return reverse("high-scores", args=[rules.key, period.value])


def _scores(rules: Rules, period: Period, board: Board) -> TitledBoard:
    return TitledBoard(str(period.label), _url(rules, period), board)


def _ratings(read: dict[str, Board]) -> list[TitledBoard]:
    url = reverse("ratings")
    source = _("From quick matches between members, on any sheet.")
    too_few = _("Fewer than %(count)s rated matches, so no rank yet.")
    return [
        TitledBoard(_("Established"), url, read[RATINGS], is_rating=True, hint=source),
        TitledBoard(
            _("Provisional"),
            url,
            read[PROVISIONAL_RATINGS],
            is_rating=True,
            is_provisional=True,
            hint=too_few % {"count": PROVISIONAL_MATCHES},
        ),
    ]


def _common(
    viewer: Player | None, read: dict[str, Board], here: str, period: Period = Period.ALL_TIME
) -> dict[str, Any]:
    is_member = viewer is not None and viewer.user_id is not None
    would_be = [board.own.rank for board in read.values() if board.own and not is_member]
    pages = [
        (_("All"), reverse("leaderboards")),
        *((_(rules.name), _url(rules, period)) for rules in sheets_in_order()),
        (_("Ratings"), reverse("ratings")),
    ]
    return {
        "pages": [Link(label, url, url == here) for label, url in pages],
        "provisional_matches": PROVISIONAL_MATCHES,
        "rank_to_claim": min(would_be, default=None),
        "bar": bar_of(viewer),
    }
