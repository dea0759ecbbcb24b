"""The pages and forms of a club's owner and helpers."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from clubs import selectors
from clubs.forms import ClubEventForm, NameForm
from clubs.presenters.frame import frame
from clubs.presenters.members import role_of
from clubs.selectors import Insider
from clubs.services import events, running
from clubs.views.pages import link_of, reader_of
from core import requests, solving
from core.errors import page_with_refusal
from core.forms import SwitchForm
from core.refusals import NotFound, Refusal, require_valid
from events.forms import JoinForm
from events.limits import MAKING
from houses.fields import ChoosesRules


def _helper(request: HttpRequest, club_id: str) -> Insider:
    reader = reader_of(request, club_id)
    reader.require_helper()
    return reader


def _switch(request: HttpRequest) -> bool:
    form = SwitchForm(request.POST)
    require_valid(form)
    return bool(form.cleaned_data["on"])


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def manage(request: HttpRequest, club_id: str) -> HttpResponse:
    """Its own form is the name's."""
    reader, refusal = _helper(request, club_id), None
    club = reader.club
    form = NameForm(requests.posted(request), initial={"name": club.name})
    if form.is_bound:
        try:
            require_valid(form)
            running.rename(reader, form.cleaned_data["name"])
            return redirect(club)
        except Refusal as refused:
            refusal = refused
    rules_form = ChoosesRules()
    rules_form.offer(reader.player, club.rules)
    context = frame(reader) | {
        "name_form": form,
        "form": rules_form,
        "link": link_of(request, reader),
        "series": club.series.select_related("latest"),
        "removed": club.stays.filter(is_kept_out=True).select_related("player__user"),
    }
    return page_with_refusal(request, "clubs/manage.html", context, refusal)


@require_safe
@never_cache
def qr_code(request: HttpRequest, club_id: str) -> HttpResponse:
    path = _helper(request, club_id).club.invitation_path
    if not path:
        raise NotFound(_("The link is switched off, so nobody can join."))
    return requests.qr_code(request, path)


@require_POST
def change_link(request: HttpRequest, club_id: str) -> HttpResponse:
    running.change_link(_helper(request, club_id), is_open=_switch(request))
    messages.success(request, _("No earlier link works any more."))
    return redirect("club-manage", club_id)


@require_POST
def set_rules(request: HttpRequest, club_id: str) -> HttpResponse:
    reader, form = _helper(request, club_id), ChoosesRules(request.POST)
    require_valid(form)
    running.set_rules(reader, form.chosen_rules)
    messages.success(request, _("The club’s rules are saved."))
    return redirect(reader.club)


@require_POST
def close(request: HttpRequest, club_id: str) -> HttpResponse:
    running.close_own(reader_of(request, club_id))
    messages.success(request, _("The club is closed."))
    return redirect("clubs")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_event(request: HttpRequest, club_id: str) -> HttpResponse:
    reader, refusal = _helper(request, club_id), None
    form = ClubEventForm(requests.posted(request), initial={"zone": settings.TIME_ZONE})
    if form.is_bound:
        try:
            require_valid(form)
            MAKING.spend(reader.player.pk)
            solving.ask_for(request, form.chosen_rules)
            every, everyone = form.cleaned_data["every"], form.cleaned_data["everyone"]
            event = events.make_event(reader, form.plan, every=every, enters_everyone=everyone)
            return redirect(event)
        except Refusal as refused:
            refusal = refused
    form.offer(reader.player, reader.club.rules)
    return page_with_refusal(
        request, "clubs/new_event.html", {"club": reader.club, "form": form}, refusal
    )


@require_POST
def stop_repeating(request: HttpRequest, club_id: str, number: str) -> HttpResponse:
    events.stop_repeating(reader_of(request, club_id), int(number))
    messages.success(request, _("It won’t repeat. An event that is made already still runs."))
    return redirect("club-manage", club_id)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def member(request: HttpRequest, club_id: str, number: str) -> HttpResponse:
    """Its own form is the name's."""
    reader, refusal = _helper(request, club_id), None
    stay, helpers = selectors.managed_member(reader, int(number)), selectors.helpers_of(reader.club)
    if request.method == "POST":
        try:
            require_valid(form := JoinForm(request.POST))
            running.rename_member(reader, stay.pk, form.cleaned_data["name"])
            return redirect("club-members", club_id)
        except Refusal as refused:
            refusal = refused
    context = frame(reader) | {
        "stay": stay,
        "role": role_of(stay, reader.club, helpers),
        "name": request.POST.get("name", stay.given_name),
        "is_other": stay.player != reader.player,
        "is_helper": stay.player_id in helpers,
    }
    return page_with_refusal(request, "clubs/member.html", context, refusal)


@require_POST
def remove(request: HttpRequest, club_id: str, number: str) -> HttpResponse:
    running.remove(reader_of(request, club_id), int(number))
    messages.success(request, _("Removed. To stop them coming back as a guest, make a new link."))
    return redirect("club-members", club_id)


@require_POST
def let_back(request: HttpRequest, club_id: str, number: str) -> HttpResponse:
    running.let_back(reader_of(request, club_id), int(number))
    messages.success(request, _("They can join again with the link."))
    return redirect("club-manage", club_id)


@require_POST
def set_helper(request: HttpRequest, club_id: str, number: str) -> HttpResponse:
    running.set_helper(_helper(request, club_id), int(number), is_helper=_switch(request))
    return redirect("club-members", club_id)


@require_POST
def hand_on(request: HttpRequest, club_id: str, number: str) -> HttpResponse:
    running.hand_on(reader_of(request, club_id), int(number))
    return redirect("club-members", club_id)
