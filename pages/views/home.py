from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import visitor_of
from games.forms import StartForm
from games.presenters.summary import summarise
from games.selectors import open_games

GAMES_SHOWN_AT_LEAST = 2


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    player = visitor.player
    games = [summarise(game, player) for game in open_games(player)] if player else []
    shown = max(GAMES_SHOWN_AT_LEAST, sum(bool(summary.badge) for summary in games))
    context = {
        "start_form": StartForm(player=visitor.preferences),
        "open_games": games[:shown],
        "more_open_games": games[shown:],
    }
    return render(request, "pages/home.html", context)
