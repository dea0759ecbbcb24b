from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.visitors import visitor_of
from core import requests, solving
from core.refusals import NotFound
from daily import selectors, services
from daily.days import Month
from daily.models import Attempt, Challenge
from daily.presenters.calendar import present_calendar
from daily.presenters.day import present_day
from games import limits
from games.views.play import go_to_game
from rounds.services import work_out_figures


@require_safe
@never_cache
def today(request: HttpRequest) -> HttpResponse:
    return _day_page(request, services.turn_the_day())


@require_safe
@never_cache
def one_day(request: HttpRequest, day: date) -> HttpResponse:
    services.turn_the_day()
    return _day_page(request, _opened(day))


@require_safe
@never_cache
def calendar(request: HttpRequest, month: Month | None = None) -> HttpResponse:
    this_month = Month.of(services.turn_the_day().date)
    context = present_calendar(month or this_month, visitor_of(request).player)
    return render(request, "daily/calendar.html", context)


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    limits.CREATING.spend(requests.client_address(request))
    game = services.start(player=visitor_of(request).ensure_player())
    return go_to_game(request, game)


@require_POST
def play_past_day(request: HttpRequest, day: date) -> HttpResponse:
    challenge = _opened(day)
    services.require_closed(challenge)
    limits.CREATING.spend(requests.client_address(request))
    game = services.start_past_day(player=visitor_of(request).ensure_player(), challenge=challenge)
    return go_to_game(request, game)


def _opened(day: date) -> Challenge:
    challenge = selectors.opened_days().filter(date=day).first()
    if challenge is None:
        raise NotFound(_("There has been no Daily on that date."))
    return challenge


def _day_page(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    player = visitor_of(request).player
    attempt = selectors.attempt_of(player, challenge.date)
    if _lacks_figures(challenge, attempt):
        solving.want(challenge.rules)  # An old twist's table may have been deleted.
    work_out_figures(challenge.opened_round, attempt)
    site_url, page = requests.site_url(request), request.GET.get("page", "")
    context = present_day(challenge, player, attempt, site_url=site_url, page=page)
    return render(request, "daily/day.html", context)


def _lacks_figures(challenge: Challenge, attempt: Attempt | None) -> bool:
    is_unassessed = attempt is not None and attempt.is_finished and attempt.turn_losses is None
    return is_unassessed or challenge.opened_round.perfect_total is None
