from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import visitor_of
from leaderboards import presenters
from leaderboards.boards import Period
from yatzy.rules import RULES


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    context = presenters.overview(visitor_of(request).player)
    return render(request, "leaderboards/overview.html", context)


@require_safe
@never_cache
def high_scores(request: HttpRequest, rules_key: str, period: str) -> HttpResponse:
    if rules_key not in RULES or period not in Period.values:
        raise Http404
    context = presenters.high_scores(RULES[rules_key], Period(period), visitor_of(request).player)
    return render(request, "leaderboards/high_scores.html", context)


@require_safe
@never_cache
def ratings(request: HttpRequest) -> HttpResponse:
    context = presenters.ratings(visitor_of(request).player)
    return render(request, "leaderboards/ratings.html", context)
