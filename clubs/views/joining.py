"""The way in and out: a player's clubs, a new one, and an invitation."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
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
from core.errors import page_with_refusal
from core.refusals import NotAllowed, Refusal, require_valid
from events.views.entrants import name_to_join_by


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
    context = {"clubs": present_clubs(visitor.player), "form": form}
    return page_with_refusal(request, "clubs/list.html", context, refusal)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    club, visitor, refusal = selectors.inviting_club(token), visitor_of(request), None
    if visitor.player and club.memberships.filter(player=visitor.player).exists():
        return redirect(club)
    if request.method == "POST":
        try:
            name = name_to_join_by(request)
            return redirect(joining.join(token, visitor.ensure_player(), name=name))
        except Refusal as refused:
            refusal = refused
    context = {
        "club": club,
        "size": size_in_words(club.memberships.count()),
        "name": request.POST.get("name", visitor.preferences.name),
    }
    return page_with_refusal(request, "clubs/join.html", context, refusal)


@require_POST
def leave(request: HttpRequest, club_id: str) -> HttpResponse:
    joining.leave(reader_of(request, club_id))
    messages.success(request, _("You have left the club."))
    return redirect("clubs")
