"""The way in and out: a player's clubs, a new one, and an invitation."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.visitors import visitor_of
from clubs import limits, selectors
from clubs.forms import NameForm
from clubs.presenters.frame import size_in_words
from clubs.presenters.members import present_clubs
from clubs.services import joining
from clubs.views.pages import reader_of
from core import requests
from core.refusals import NotAllowed, Refusal, require_valid
from events.forms import JoinForm
from games.limits import JOINING


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def own_clubs(request: HttpRequest) -> HttpResponse:
    visitor, form, refusal = visitor_of(request), NameForm(requests.posted(request)), None
    if form.is_bound:
        try:
            if not visitor.is_member:
                raise NotAllowed(_("Sign in to make a club."))
            require_valid(form)
            limits.MAKING.spend(request.user.pk)
            return redirect(joining.create_club(form.cleaned_data["name"], visitor.ensure_player()))
        except Refusal as refused:
            refusal = refused
    context = {"clubs": present_clubs(visitor.player), "form": form, "problem": str(refusal or "")}
    return render(request, "clubs/list.html", context, status=refusal.status if refusal else None)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    club, visitor, refusal = selectors.inviting_club(token), visitor_of(request), None
    if visitor.player and club.memberships.filter(player=visitor.player).exists():
        return redirect(club)
    if request.method == "POST":
        try:
            return redirect(_join(request, token))
        except Refusal as refused:
            refusal = refused
    context = {
        "club": club,
        "size": size_in_words(club.memberships.count()),
        "name": request.POST.get("name", visitor.preferences.name),
        "problem": str(refusal or ""),
    }
    return render(request, "clubs/join.html", context, status=refusal.status if refusal else None)


def _join(request: HttpRequest, token: str) -> str:
    visitor, form = visitor_of(request), JoinForm(request.POST)
    require_valid(form)
    name = form.cleaned_data["name"]
    if not (name or visitor.preferences.name):
        raise Refusal(_("Type your name, so that the others know who you are."))
    JOINING.spend(requests.client_address(request))
    return joining.join(token, visitor.ensure_player(), name=name).get_absolute_url()


@require_POST
def leave(request: HttpRequest, club_id: str) -> HttpResponse:
    joining.leave(reader_of(request, club_id))
    messages.success(request, _("You have left the club."))
    return redirect("clubs")
