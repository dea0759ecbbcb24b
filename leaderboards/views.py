from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import visitor_of
from leaderboards.boards import Period
from leaderboards.presenters import boards, seasons
from leaderboards.presenters.overview import overview as present_overview
from leaderboards.seasons import Season, Span
from yatzy.rules import RULES


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    context = present_overview(visitor_of(request).player)
    return render(request, "leaderboards/overview.html", context)


@require_safe
@never_cache
def high_scores(request: HttpRequest, rules_key: str, period: str) -> HttpResponse:
    if rules_key not in RULES or period not in Period.values:
        raise Http404
    context = boards.high_scores(RULES[rules_key], Period(period), visitor_of(request).player)
    return render(request, "leaderboards/board.html", context)


@require_safe
@never_cache
def means(request: HttpRequest, rules_key: str) -> HttpResponse:
    if rules_key not in RULES:
        raise Http404
    context = boards.means(RULES[rules_key], visitor_of(request).player)
    return render(request, "leaderboards/board.html", context)


@require_safe
@never_cache
def accuracy(request: HttpRequest) -> HttpResponse:
    context = boards.board_page([boards.accuracy_board()], visitor_of(request).player)
    return render(request, "leaderboards/board.html", context)


@require_safe
@never_cache
def streaks(request: HttpRequest) -> HttpResponse:
    context = boards.board_page(boards.streak_boards(), visitor_of(request).player)
    return render(request, "leaderboards/board.html", context)


@require_safe
@never_cache
def ratings(request: HttpRequest) -> HttpResponse:
    context = boards.board_page(boards.rating_boards(), visitor_of(request).player)
    return render(request, "leaderboards/board.html", context)


@require_safe
@never_cache
def one_season(request: HttpRequest, season: Season | None = None) -> HttpResponse:
    season = season or Season.current(Span.WEEK)
    context = seasons.season_page(season, visitor_of(request).player, request.GET.get("page"))
    return render(request, "leaderboards/season.html", context)


@require_safe
@never_cache
def champions(request: HttpRequest) -> HttpResponse:
    context = seasons.champions_page(visitor_of(request).player, request.GET.get("page"))
    return render(request, "leaderboards/champions.html", context)
