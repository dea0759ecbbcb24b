"""The top of one board of each kind, and nothing of those that nobody is on."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from core.sheets import first_sheet, sheets_in_order
from core.standings import PODIUM_SIZE, Table
from leaderboards import league
from leaderboards.boards import Period
from leaderboards.presenters import boards
from leaderboards.presenters.boards import Link, TitledBoard
from leaderboards.presenters.seasons import top_of_season
from leaderboards.rating import PROVISIONAL_MATCHES
from leaderboards.seasons import Season, Span
from leaderboards.selectors import Board, read_boards
from yatzy.rules import RULES, Rules


class Card(NamedTuple):
    title: str
    scope: str
    url: str
    table: Table


def overview(viewer: Player | None) -> dict[str, Any]:
    sheets = _own_sheet_first(viewer)
    kinds = [
        # Of a sheet's periods the longest, as the home page has the freshest.
        [boards.score_board(rules, Period.ALL_TIME) for rules in sheets],
        [boards.mean_board(rules) for rules in sheets],
        [boards.accuracy_board()],
        boards.streak_boards(),
        boards.rating_boards(),
    ]
    keys = [titled.key for kind in kinds for titled in kind]
    read = read_boards(keys, size=PODIUM_SIZE, viewer=viewer)
    cards = [_league_card(viewer), *(_first_with_rows(kind, read) for kind in kinds)]
    links = [Link(_("Daily league"), reverse("seasons"))]
    links += [Link(kind[0].kind, kind[0].url) for kind in kinds]
    return boards.common(viewer, read.values()) | {
        "cards": [card for card in cards if card],
        "unclaimed": [link for link, card in zip(links, cards, strict=True) if not card],
        "provisional_matches": PROVISIONAL_MATCHES,
    }


def home_board(viewer: Player | None) -> Card | None:
    """The freshest board with anyone on it, for the sheet that the viewer last played if it can."""
    sheets = _own_sheet_first(viewer)
    titled = [boards.score_board(rules, period) for rules in sheets for period in Period]
    read = read_boards([each.key for each in titled], size=PODIUM_SIZE, viewer=viewer)
    card = _first_with_rows([each for each in titled if read[each.key].top], read)
    return card and card._replace(title=_("Leaderboards"), url=reverse("leaderboards"))


def _own_sheet_first(viewer: Player | None) -> list[Rules]:
    last = viewer.last_start.get("rules") if viewer else None
    own = RULES.get(last or "", first_sheet())
    return sorted(sheets_in_order(), key=lambda rules: rules != own)


def _first_with_rows(kind: Sequence[TitledBoard], read: dict[str, Board]) -> Card | None:
    for titled in kind:
        if table := titled.table(read[titled.key]):
            return Card(titled.kind, titled.scope, titled.url, table)
    return None


def _league_card(viewer: Player | None) -> Card | None:
    """Early on a Monday, last week's table is the news."""
    week = Season.current(Span.WEEK)
    for season in (week, week.previous):
        if placed := league.table_of(season):
            scope = _("This week") if season == week else str(season)
            table = top_of_season(placed, viewer)
            return Card(_("Daily league"), scope, season.get_absolute_url(), table)
    return None
