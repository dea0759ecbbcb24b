from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.visitors import visitor_of
from core import requests
from core.refusals import NotFound
from daily.models import Challenge
from daily.months import Month
from daily.presenters.calendar import present_calendar
from daily.presenters.day import present_day
from daily.services import attempts
from daily.services.turning import turn_the_day
from games import limits
from games.views.play import go_to_game


@require_safe
@never_cache
def today(request: HttpRequest) -> HttpResponse:
    return _day_page(request, turn_the_day())


@require_safe
@never_cache
def one_day(request: HttpRequest, day: date) -> HttpResponse:
    turn_the_day()
    return _day_page(request, _opened(day))


@require_safe
@never_cache
def calendar(request: HttpRequest, month: Month | None = None) -> HttpResponse:
    this_month = Month.of(turn_the_day().date)
    context = present_calendar(month or this_month, visitor_of(request).player)
    return render(request, "daily/calendar.html", context)


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    limits.CREATING.spend(requests.client_address(request))
    game = attempts.start(player=visitor_of(request).ensure_player())
    return go_to_game(request, game)


@require_POST
def play_past_day(request: HttpRequest, day: date) -> HttpResponse:
    challenge = _opened(day)
    attempts.require_closed(challenge)
    limits.CREATING.spend(requests.client_address(request))
    game = attempts.start_past_day(player=visitor_of(request).ensure_player(), challenge=challenge)
    return go_to_game(request, game)


def _opened(day: date) -> Challenge:
    """What is planned for a day stays a surprise until it opens."""
    challenge = Challenge.objects.filter(date=day, closes_at__isnull=False).first()
    if challenge is None:
        raise NotFound(_("There has been no Daily on that date."))
    return challenge


def _day_page(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    context = present_day(
        challenge,
        visitor_of(request).player,
        site_url=requests.site_url(request),
        page=request.GET.get("page", ""),
    )
    return render(request, "daily/day.html", context)
