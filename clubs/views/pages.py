"""A club as its members see it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import visitor_of
from clubs.presenters.league import present_champions, present_league
from clubs.presenters.members import present_members
from clubs.presenters.today import present_today
from clubs.selectors import Insider, insider
from clubs.services.events import repeat_what_is_due
from core import requests
from daily.services import turn_the_day
from leaderboards.seasons import Season, Span


def reader_of(request: HttpRequest, club_id: str) -> Insider:
    return insider(club_id, visitor_of(request).player)


def link_of(request: HttpRequest, reader: Insider) -> str:
    """The one that lets people in, for those who may hand it out."""
    path = reader.club.invitation_path
    return requests.site_url(request) + path if path and reader.may_run else ""


@require_safe
@never_cache
def today(request: HttpRequest, club_id: str) -> HttpResponse:
    reader = reader_of(request, club_id)
    repeat_what_is_due(reader.club.series.all())
    context = present_today(reader, turn_the_day(), request.GET.get("page", ""))
    return render(request, "clubs/today.html", context | {"link": link_of(request, reader)})


@require_safe
@never_cache
def league(request: HttpRequest, club_id: str, season: Season | None = None) -> HttpResponse:
    reader, page = reader_of(request, club_id), request.GET.get("page", "")
    context = present_league(reader, season or Season.current(Span.WEEK), page)
    return render(request, "clubs/league.html", context)


@require_safe
@never_cache
def champions(request: HttpRequest, club_id: str) -> HttpResponse:
    pages = request.GET.get("page", ""), request.GET.get("events", "")
    context = present_champions(reader_of(request, club_id), *pages)
    return render(request, "clubs/champions.html", context)


@require_safe
@never_cache
def members(request: HttpRequest, club_id: str) -> HttpResponse:
    reader = reader_of(request, club_id)
    context = present_members(reader) | {"link": link_of(request, reader)}
    return render(request, "clubs/members.html", context)
