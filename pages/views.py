from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.names import name_key
from accounts.selectors import member_known_as
from accounts.visitors import visitor_of
from core.refusals import NotFound, require_valid
from core.sheets import first_sheet, sheets_in_order
from games.forms import OFFERED_MODES, StartForm
from games.presenters.start import ready_game
from games.presenters.summary import summarise
from games.selectors import MOST_OPEN_GAMES_LISTED, count_open_games, open_games
from houses.fields import asked_rules, changed_by
from houses.presenters import present_card
from houses.selectors import Shelf
from leaderboards.presenters.overview import home_board
from leaderboards.selectors import Career
from notices.selectors import items
from pages.forms import FilterForm
from pages.presenters.profile import history_page, statistics_of, tabs_of
from pages.presenters.rules import describe
from reviews.presenters.progress import present_progress
from scorepad.presenters.lists import waiting_pads
from yatzy.rules import RULES

GAMES_SHOWN_AT_LEAST = 2


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    player = visitor.player
    asked, mode = asked_rules(request.GET), request.GET.get("mode", "")
    form = StartForm(player=visitor.preferences).make_offer(asked, mode)
    context: dict[str, Any] = {
        "start_form": form,
        "ready": ready_game(form),
        "shows_choices": asked is not None or mode in OFFERED_MODES,
        "home_board": home_board(player),
    }
    return render(request, "pages/home.html", context | _open_games(player))


@require_safe
@never_cache
def your_games(request: HttpRequest) -> HttpResponse:
    """What the home page reads again to stay current."""
    return render(request, "pages/home/your_games.html", _open_games(visitor_of(request).player))


def _open_games(player: Player | None) -> dict[str, Any]:
    if player is None:
        return {}
    shelf = Shelf(player)
    games = [summarise(game, player, shelf) for game in open_games(player)]
    shown = max(GAMES_SHOWN_AT_LEAST, sum(bool(summary.badge) for summary in games))
    listed = {summary.game.get_absolute_url() for summary in games}
    is_cut = len(games) == MOST_OPEN_GAMES_LISTED
    return {
        "has_played": True,
        "calls": [item for _kind, item in items(player) if item.url not in listed],
        "waiting_pads": waiting_pads(player),
        "open_games": games[:shown],
        "more_open_games": games[shown:],
        "unlisted_games": count_open_games(player) - len(games) if is_cut else 0,
    }


@require_safe
@never_cache
def rules_page(request: HttpRequest, key: str = "") -> HttpResponse:
    sheet = RULES.get(key.lower()) if key else first_sheet()
    if sheet is None:
        raise Http404
    rules = changed_by(request.GET, sheet)
    context = {"rules": rules, "sheets": sheets_in_order(), "book": describe(rules)}
    context |= present_card(rules, request)
    return render(request, "pages/rules.html", context)


@require_safe
@never_cache
def own_profile(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect(reverse("profile", args=[request.user.get_username()], query=request.GET))
    return _profile_page(request, visitor_of(request).preferences, is_own=True)


@require_safe
@never_cache
def profile(request: HttpRequest, username: str) -> HttpResponse:
    user = member_known_as(username) if username.isprintable() else None
    if user is None:
        raise NotFound(_("No member has that name."))
    if user.name_key != name_key(username):
        return redirect(reverse("profile", args=[user.username], query=request.GET))
    player = Player.objects.select_related("user").filter(user=user).first() or Player(user=user)
    return _profile_page(request, player, is_own=user == request.user)


def _profile_page(request: HttpRequest, player: Player, *, is_own: bool) -> HttpResponse:
    """`player` is unsaved for someone who has yet to do anything."""
    context: dict[str, Any] = {"player": player, "is_own": is_own}
    if player.is_private and not is_own:
        return render(request, "profile/private.html", context)
    if player.pk is None or not player.results.exists():
        return render(request, "profile/invitation.html", context)
    # A set's name is its keeper's own business.
    shelf, career = Shelf(player if is_own else None), Career(player)
    form = FilterForm(request.GET, house_rules=career.house_rules(), shelf=shelf)
    require_valid(form)
    chosen = form.chosen_rules
    career = career.under(chosen, form.cleaned_data["mode"])
    context |= statistics_of(career, chosen, shelf) | tabs_of(request.GET)
    context |= {
        "form": form,
        "history": history_page(career, request.GET.get("page"), shelf, is_own=is_own),
        "progress": present_progress(player, is_own=is_own),
    }
    return render(request, "profile/statistics.html", context)
