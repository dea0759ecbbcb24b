"""What the Daily's page and a profile show of the seasons."""

from datetime import date

from django import template
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.visitors import visitor_of
from leaderboards import league
from leaderboards.presenters.seasons import own_place
from leaderboards.seasons import Season, Span

register = template.Library()

TITLES_IN_PROFILE = 6


@register.simple_tag
def week_of(request: HttpRequest, day: date) -> dict[str, object] | None:
    """The week that holds a day, with the reader's place. Nothing while its table is empty."""
    season = Season.of(Span.WEEK, day)
    placed = league.table_of(season)
    if not placed:
        return None
    note = str(season)
    if own := own_place(placed, visitor_of(request).player):
        words = _("%(season)s: you are No. %(place)d of %(count)d")
        note = words % {"season": season, "place": own[0], "count": len(placed)}
    return {"season": season, "note": note}


@register.simple_tag
def titles_of(player: Player) -> dict[str, object] | None:
    """Months first, as they are rarer, and of each the latest."""
    titles = player.titles.order_by("final__span", "-final__first")
    won = [Season.of(*each) for each in titles.values_list("final__span", "final__first")]
    return {"shown": won[:TITLES_IN_PROFILE], "count": len(won)} if won else None
