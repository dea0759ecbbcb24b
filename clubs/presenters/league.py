"""A club's league of Dailies, and its roll of champions."""

from functools import partial
from typing import Any

from django.db.models import Prefetch
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from clubs import selectors
from clubs.models import Club, Stay
from clubs.presenters.frame import frame, row_of
from clubs.selectors import Insider
from core.refusals import NotFound
from core.standings import PODIUM_SIZE, Row, Table, page_of
from daily import days
from events.models import Entrant
from leaderboards.league import Line, champions_in
from leaderboards.presenters.seasons import Honour, season_links, season_table
from leaderboards.seasons import Season

ROLL_PAGE_SIZE = 12


def season_url(club: Club, season: Season) -> str:
    return reverse("club-league", args=[club.key, season])


def _rows(
    reader: Insider, season: Season, stays: list[Stay], names: dict[int, str]
) -> list[tuple[Row, Line]]:
    scores = selectors.scores_in(reader.club, season.first, season.last)
    by_id = {stay.pk: stay for stay in stays}
    return [
        (row_of(by_id[line.entrant], names[line.entrant], reader, place, line.points), line)
        for place, line in selectors.table_of(season, stays, scores)
    ]


def leaders(reader: Insider, season: Season, stays: list[Stay], names: dict[int, str]) -> Table:
    rows = [row for row, _line in _rows(reader, season, stays, names)]
    own = next((row for row in rows if row.is_own), None)
    return Table(rows[:PODIUM_SIZE], _("Points"), own=own)


def present_league(reader: Insider, season: Season, page: str) -> dict[str, Any]:
    club, today = reader.club, days.today()
    first_day = min(selectors.first_day(club), today)
    if season.first > today or season.last < first_day:
        raise NotFound(_("The club has no table for that time."))
    stays = selectors.stays_at_end(season, selectors.stays_during(club, season.first))
    rows = _rows(reader, season, stays, selectors.names_of(stays))
    shown = page_of(rows, page)
    own = next((each for each in rows if each[0].is_own), None)
    return frame(reader, "club-league") | {
        **season_links(season, first_day, partial(season_url, club)),
        "season": season,
        "table": season_table(season, shown, own, shown),
    }


def present_champions(reader: Insider, seasons_page: str, events_page: str) -> dict[str, Any]:
    club = reader.club
    seasons = page_of(selectors.played_seasons(club), seasons_page, size=ROLL_PAGE_SIZE)
    won = Prefetch("entrants", Entrant.objects.filter(has_won=True).select_related("player__user"))
    ended = club.events.ended().prefetch_related(won).order_by("-ends_at", "pk")
    events = page_of(ended, events_page, size=ROLL_PAGE_SIZE)
    return frame(reader, "club-champions") | {
        "seasons": seasons,
        "season_roll": _season_roll(club, list(seasons)) if seasons else [],
        "events": events,
        "event_roll": [
            Honour(
                f"{event.title} · {date_format(timezone.localdate(event.ends_at), _('j M Y'))}",
                event.get_absolute_url(),
                list(map(str, event.entrants.all())),
                "event",
            )
            for event in events
        ],
    }


def _season_roll(club: Club, seasons: list[Season]) -> list[Honour]:
    first, last = min(each.first for each in seasons), max(each.last for each in seasons)
    all_stays, scores = selectors.stays_during(club, first), selectors.scores_in(club, first, last)

    def honour(season: Season) -> Honour:
        stays = selectors.stays_at_end(season, all_stays)
        names = selectors.names_of(stays)
        champions = champions_in(selectors.table_of(season, stays, scores))
        winners = [names[line.entrant] for line in champions]
        return Honour(str(season), season_url(club, season), winners, season.span)

    return list(map(honour, seasons))
