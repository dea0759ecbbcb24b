from typing import Any

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import Player, User
from accounts.services import player_known_as, player_of, set_preferences
from accounts.visitors import visitor_of
from core.refusals import NotAllowed, NotFound, Refusal, require_valid
from friends import limits, presenters, selectors, services
from friends.forms import NameForm, ReachForm, SearchForm, SeatForm, UnblockForm
from games.access import visible_game


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    if not request.user.is_authenticated:
        blocked = presenters.present_blocked(visitor.player) if visitor.player else []
        return render(request, "friends/for_guests.html", {"blocked": blocked})
    player = visitor.ensure_player()
    known = presenters.present_known(player)
    others = _players(selectors.others_on_small_site(player))
    context: dict[str, Any] = {
        "term": request.GET.get("q", ""),
        "known": known,
        "others": presenters.present_others(player, others, known),
        "sent": presenters.present_sent(player),
        "blocked": presenters.present_blocked(player),
        "reach_form": ReachForm(instance=player),
    }
    try:
        context |= _search(player, request.GET)
    except Refusal as refusal:
        context["problem"] = str(refusal)
        return render(request, "friends/page.html", context, status=refusal.status)
    return render(request, "friends/page.html", context)


def _search(player: Player, query: QueryDict) -> dict[str, Any]:
    form = SearchForm(query)
    require_valid(form)
    if not (term := form.cleaned_data["q"]):
        return {"term": ""}
    limits.SEARCHING.spend(player.pk)
    found = _players(selectors.search(player, term))
    return {
        "term": term,
        "found": presenters.present_people(player, found[: limits.MOST_FOUND]),
        "found_more": len(found) > limits.MOST_FOUND,
    }


def _players(users: list[User]) -> list[Player]:
    """Someone whom staff have added has no player until they are needed."""
    return [getattr(user, "player", None) or player_of(user) for user in users]


@require_POST
def follow(request: HttpRequest) -> HttpResponse:
    services.follow(_member(request), _named(request.POST))
    return _go_back(request)


@require_POST
def unfollow(request: HttpRequest) -> HttpResponse:
    services.unfollow(_member(request), _named(request.POST))
    return _go_back(request)


@require_POST
def set_reach(request: HttpRequest) -> HttpResponse:
    player = _member(request)
    form = ReachForm(request.POST, instance=player)
    require_valid(form)
    set_preferences(player, **form.changes)
    messages.success(request, _("Saved."))
    return redirect("friends")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def block(request: HttpRequest) -> HttpResponse:
    """A GET asks first, and says what a block does."""
    fields = request.POST if request.method == "POST" else request.GET
    if "game" in fields:
        player, other = _at_table(request, fields)
        back = reverse("game", args=[fields["game"].strip()])
    else:
        player, other = _member(request), _named(fields)
        back = reverse("profile", args=[other.name])
    name = presenters.name_of(other)
    if request.method == "POST":
        services.block(player, other)
        messages.success(request, _("You have blocked %(name)s.") % {"name": name})
        return redirect("friends")
    named_by = {key: fields[key] for key in ("name", "game", "seat") if key in fields}
    context = {"name": name, "named_by": named_by, "back": back}
    return render(request, "friends/block.html", context)


@require_POST
def unblock(request: HttpRequest) -> HttpResponse:
    form = UnblockForm(request.POST)
    require_valid(form)
    if player := visitor_of(request).player:
        services.unblock(player, form.cleaned_data["block"])
    messages.success(request, _("The block is lifted."))
    return _go_back(request)


@require_safe
@never_cache
def people_at_table(request: HttpRequest, game_id: str) -> HttpResponse:
    game, player = visible_game(request, game_id), visitor_of(request).player
    others = selectors.others_at(game, player)
    neighbours = presenters.present_neighbours(game, player, others) if player else []
    return render(request, "friends/table.html", {"game": game, "neighbours": neighbours})


def _member(request: HttpRequest) -> Player:
    if not request.user.is_authenticated:
        raise NotAllowed(_("That is for members. Sign in first."))
    return visitor_of(request).ensure_player()


def _named(fields: QueryDict) -> Player:
    form = NameForm(fields)
    require_valid(form)
    member = player_known_as(form.cleaned_data["name"])
    if member is None:
        raise NotFound(_("No member has that name."))
    return member


def _at_table(request: HttpRequest, fields: QueryDict) -> tuple[Player, Player]:
    form, player = SeatForm(fields), visitor_of(request).player
    require_valid(form)
    others = selectors.others_at(visible_game(request, form.cleaned_data["game"]), player)
    if player is None or form.cleaned_data["seat"] not in others:
        raise NotFound(_("Nobody whom you have played sits there."))
    return player, others[form.cleaned_data["seat"]]


def _go_back(request: HttpRequest) -> HttpResponse:
    return HttpResponseRedirect(get_next_redirect_url(request) or reverse("friends"))
