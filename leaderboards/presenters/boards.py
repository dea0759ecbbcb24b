"""The page of each stored board, and what all the leaderboards' pages share."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import Challengers, Player
from core.sheets import sheets_in_order
from core.standings import Action, Row, Table
from games.challengers import challenge_url
from leaderboards import boards
from leaderboards.boards import Period
from leaderboards.models import Standing
from leaderboards.rating import PROVISIONAL_MATCHES
from leaderboards.recent import RECENT_GAMES, TENTHS
from leaderboards.selectors import Board, read_boards
from rulings.selectors import bar_of
from yatzy.rules import Rules

BOARD_SIZE = 100


class Link(NamedTuple):
    label: str
    url: str
    is_current: bool = False


@dataclass(frozen=True, slots=True)
class TitledBoard:
    key: str
    kind: str
    """Such as "High scores"."""
    scope: str
    """Such as "Classic · Today"."""
    url: str
    figure_title: str
    hint: str
    """What it takes to be on it."""
    links_to_games: bool = False

    def table(self, board: Board, *, with_challenges: bool = False) -> Table:
        rows = [self._row(standing, with_challenges) for standing in board.top]
        return Table(rows, self.figure_title, own=self._row(board.own) if board.own else None)

    def _row(self, standing: Standing, with_challenge: bool = False) -> Row:
        player = standing.player
        has_game_link = self.links_to_games and (standing.is_own or not player.is_private)
        is_open = (
            with_challenge and not standing.is_own and player.challengers == Challengers.ANYONE
        )
        return Row(
            None if self.key == boards.PROVISIONAL_RATINGS else standing.rank,
            player.name or _("You"),
            self._figure(standing.value),
            url=reverse("profile", args=[player.name]) if standing.listed else "",
            game_url=reverse("game", args=[standing.game_id]) if has_game_link else "",
            actions=(_challenge(player),) if is_open else (),
            face=player.face,
            is_own=standing.is_own,
            is_ranked=standing.listed,
        )

    def _figure(self, value: int) -> int | str:
        if self.key == boards.PROVISIONAL_RATINGS:
            return f"{value}?"
        if not boards.is_statistic(self.key):
            return value
        number = number_format(value / TENTHS, 1)
        return _("%(number)s%%") % {"number": number} if self.key == boards.ACCURACY else number


def _challenge(member: Player) -> Action:
    return Action(pgettext("a button", "Challenge"), challenge_url(member), icon="bolt")


def score_board(rules: Rules, period: Period) -> TitledBoard:
    return TitledBoard(
        boards.score_board(rules.key, period),
        _("High scores"),
        f"{_(rules.name)} · {period.label}",
        reverse("high-scores", args=[rules.key, period.value]),
        _("Score"),
        _(
            "A member’s best finished game, alone, against bots or online. "
            "Equal scores share a rank."
        ),
        links_to_games=True,
    )


def mean_board(rules: Rules) -> TitledBoard:
    hint = _(
        "It takes %(count)d games on this sheet. "
        "One that is given up counts with the points that it had."
    )
    return TitledBoard(
        boards.mean_board(rules.key),
        _("Mean"),
        f"{_(rules.name)} · {_last_games()}",
        reverse("means", args=[rules.key]),
        _("Mean"),
        hint % {"count": RECENT_GAMES},
    )


def accuracy_board() -> TitledBoard:
    hint = _(
        "How close to perfect play, whatever the dice. It takes %(count)d games, on any sheet."
    )
    return TitledBoard(
        boards.ACCURACY,
        _("Accuracy"),
        _last_games(),
        reverse("accuracy"),
        _("Accuracy"),
        hint % {"count": RECENT_GAMES},
    )


def streak_boards() -> list[TitledBoard]:
    scopes = {boards.streak_board(): _("Still going"), boards.LONGEST_STREAKS: _("All time")}
    hint = _("Dailies finished on two or more days in a row.")
    return [
        TitledBoard(key, _("Streaks"), scope, reverse("streaks"), _("Days"), hint)
        for key, scope in scopes.items()
    ]


def rating_boards() -> list[TitledBoard]:
    source = _("From quick matches and rated challenges between members, on any sheet.")
    too_few = _("Fewer than %(count)s rated matches, so no rank yet.")
    described = [
        (boards.RATINGS, _("Established"), source),
        (boards.PROVISIONAL_RATINGS, _("Provisional"), too_few % {"count": PROVISIONAL_MATCHES}),
    ]
    return [
        TitledBoard(key, _("Ratings"), scope, reverse("ratings"), _("Rating"), hint)
        for key, scope, hint in described
    ]


def _last_games() -> str:
    return _("Last %(count)d games") % {"count": RECENT_GAMES}


def high_scores(rules: Rules, period: Period, viewer: Player | None) -> dict[str, Any]:
    periods = [
        Link(str(each.label), score_board(rules, each).url, each == period) for each in Period
    ]
    return board_page([score_board(rules, period)], viewer) | {
        "sheets": [
            _sheet_link(each, score_board(each, period), rules) for each in sheets_in_order()
        ],
        "periods": periods,
    }


def means(rules: Rules, viewer: Player | None) -> dict[str, Any]:
    sheets = [_sheet_link(each, mean_board(each), rules) for each in sheets_in_order()]
    return board_page([mean_board(rules)], viewer) | {"sheets": sheets}


def _sheet_link(rules: Rules, titled: TitledBoard, shown: Rules) -> Link:
    return Link(_(rules.name), titled.url, rules == shown)


def board_page(titled: list[TitledBoard], viewer: Player | None) -> dict[str, Any]:
    """Those that have anyone on them, or else the first, to say what it takes."""
    read = read_boards([each.key for each in titled], size=BOARD_SIZE, viewer=viewer)
    first = titled[0]
    # A challenge is how to move on the ratings' board. Elsewhere it is a tap away, on the profile.
    invites = first.key == boards.RATINGS and bool(viewer and viewer.user_id)
    tables = [(each, each.table(read[each.key], with_challenges=invites)) for each in titled]
    return common(viewer, read.values()) | {
        "kind": first.kind,
        "page_title": first.kind if titled[1:] else f"{first.kind} · {first.scope}",
        "tables": [(each, table) for each, table in tables if table] or tables[:1],
        "is_for_dailies": first.key.startswith(boards.STREAKS),
        "is_kept_private": bool(viewer and viewer.is_private and boards.is_statistic(first.key)),
    }


def common(viewer: Player | None, read: Iterable[Board] = ()) -> dict[str, Any]:
    is_member = viewer is not None and viewer.user_id is not None
    would_be = [board.own.rank for board in read if board.own and not is_member]
    return {"rank_to_claim": min(would_be, default=None), "bar": bar_of(viewer)}
