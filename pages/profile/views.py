from typing import Any

from django.http import HttpRequest, HttpResponse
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
from leaderboards.selectors import Career
from pages.profile.forms import FilterForm
from pages.profile.history import history_page
from pages.profile.statistics import statistics_of


@require_safe
@never_cache
def own_profile(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect(reverse("profile", args=[request.user.get_username()], query=request.GET))
    return _page(request, visitor_of(request).preferences, is_own=True)


@require_safe
@never_cache
def profile(request: HttpRequest, username: str) -> HttpResponse:
    user = member_known_as(username) if username.isprintable() else None
    if user is None:
        raise NotFound(_("No member has that name."))
    if user.name_key != name_key(username):
        return redirect(reverse("profile", args=[user.username], query=request.GET))
    player = Player.objects.select_related("user").filter(user=user).first() or Player(user=user)
    return _page(request, player, is_own=user == request.user)


def _page(request: HttpRequest, player: Player, *, is_own: bool) -> HttpResponse:
    """`player` is unsaved for someone who has yet to do anything."""
    context: dict[str, Any] = {"player": player, "is_own": is_own}
    if player.is_private and not is_own:
        return render(request, "profile/private.html", context)
    if player.pk is None or not player.results.exists():
        return render(request, "profile/invitation.html", context)
    form = FilterForm(request.GET)
    require_valid(form)
    career = Career(player, form.cleaned_data["rules"], form.cleaned_data["mode"])
    context |= statistics_of(career)
    context |= {"form": form, "history": history_page(career, request.GET.get("page"))}
    return render(request, "profile/statistics.html", context)
