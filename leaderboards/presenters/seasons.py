"""A season's table, the roll of champions, and a member's titles."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from django.core.paginator import Page
from django.db.models import Exists, OuterRef, Prefetch
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Player
from core.faces import NOBODY
from core.refusals import NotFound
from core.standings import PODIUM_SIZE, RoundResult, Row, Table, dropped_rounds, page_of
from daily import days
from daily.selectors import opened_days
from leaderboards import league
from leaderboards.league import Line, Placed
from leaderboards.models import FinalSeason, Title
from leaderboards.presenters.boards import Link, common
from leaderboards.seasons import Season, Span

SEASONS_A_PAGE = 12


class Honour(NamedTuple):
    """A line of `leaderboards/roll.html`."""

    title: str
    url: str
    names: list[str]
    kind: str


def season_page(season: Season, viewer: Player | None, page: str | None) -> dict[str, Any]:
    today = days.today()
    first_day = opened_days().order_by("date").values_list("date", flat=True).first() or today
    if season.first > today or season.last < min(first_day, today):
        raise NotFound(_("There has been no Daily on that date."))
    placed, links = (
        league.table_of(season),
        season_links(season, first_day, Season.get_absolute_url),
    )
    if Title.objects.exists():
        links["periods"].append(Link(_("Champions"), reverse("champions")))
    shown = page_of(placed, page)
    return common(viewer) | {
        **links,
        "season": season,
        "table": season_table(season, *_rows(list(shown), placed, viewer), shown),
        "is_guest": viewer is None or viewer.user_id is None,
    }


def season_links(
    season: Season, first_day: date, url_of: Callable[[Season], str]
) -> dict[str, Any]:
    """To the other span at the same time, and to the seasons before and after."""
    today = days.today()
    periods = (Season.of(span, min(season.last, today)) for span in Span)

    def link(other: Season) -> Link:
        return Link(str(other), url_of(other))

    return {
        "periods": [
            Link(str(each.span.label), url_of(each), each.span == season.span) for each in periods
        ],
        "earlier": link(season.previous) if season.first > first_day else None,
        "later": link(season.next) if season.last < today else None,
    }


def season_table(
    season: Season,
    rows: Iterable[tuple[Row, Line]],
    own: tuple[Row, Line] | None,
    page: "Page[Any]",
) -> Table:
    return Table(
        [_with_days(season, *row) for row in rows],
        _("Points"),
        columns=(_("Days"),),
        own=_with_days(season, *own) if own else None,
        page=page,
    )


def _with_days(season: Season, row: Row, line: Line) -> Row:
    """A week shows each day, and a month those of the reader."""
    results = [points or None for points in line.days]
    row = replace(row, cells=(sum(map(bool, results)),))
    if season.span == Span.MONTH and not row.is_own:
        return row
    dropped = dropped_rounds(results, keep=season.best_days)
    so_far = days.between(season.first, min(season.last, days.today()))
    rounds = tuple(
        RoundResult(date_format(day, _("l j F")), results[index], is_dropped=index in dropped)
        for index, day in enumerate(so_far)
    )
    return replace(row, rounds=rounds)


def top_of_season(placed: Placed, viewer: Player | None) -> Table:
    rows, own = _rows(placed[:PODIUM_SIZE], placed, viewer)
    return Table([row for row, _line in rows], _("Points"), own=own[0] if own else None)


def _rows(
    shown: Placed, placed: Placed, viewer: Player | None
) -> tuple[list[tuple[Row, Line]], tuple[Row, Line] | None]:
    """Those that are shown and the viewer's. Names are read now, so a table holds none."""
    own = own_place(placed, viewer)
    lines = [*shown, own] if own else shown
    players = Player.objects.select_related("user").in_bulk([line.entrant for _at, line in lines])
    rows = [
        (_row(place, players.get(line.entrant), line.points, viewer), line) for place, line in lines
    ]
    return rows[: len(shown)], rows[-1] if own else None


def own_place(placed: Placed, viewer: Player | None) -> tuple[int, Line] | None:
    return next((each for each in placed if viewer and each[1].entrant == viewer.pk), None)


def _row(place: int, player: Player | None, points: int, viewer: Player | None) -> Row:
    if player is None:
        return Row(place, _name(player), points, face=NOBODY)
    url = reverse("profile", args=[player.name])
    return Row(place, player.name, points, url=url, face=player.face, is_own=player == viewer)


def _name(player: Player | None) -> str:
    return player.name if player else _("A former player")


def champions_page(viewer: Player | None, page: str | None) -> dict[str, Any]:
    won = FinalSeason.objects.filter(Exists(Title.objects.filter(final=OuterRef("pk"))))
    titles = Prefetch("titles", Title.objects.select_related("player__user").order_by("pk"))
    shown = page_of(
        won.prefetch_related(titles).order_by("-first", "-span"), page, size=SEASONS_A_PAGE
    )
    spans = [Link(str(span.label), Season.current(span).get_absolute_url()) for span in Span]
    return common(viewer) | {
        "periods": [*spans, Link(_("Champions"), reverse("champions"), is_current=True)],
        "page": shown,
        "roll": list(map(_honour, shown)),
    }


def _honour(final: FinalSeason) -> Honour:
    season, names = final.season, [_name(title.player) for title in final.titles.all()]
    return Honour(str(season), season.get_absolute_url(), names, season.span)
