"""The organiser's pages, and their forms."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.labels import tell_apart
from accounts.visitors import visitor_of
from core.errors import page_with_refusal
from core.refusals import Refusal, require_valid
from core.requests import View
from core.spreadsheets import csv_download
from events.forms import ExtendForm, JoinForm, TitleForm, VoidForm
from events.models import Entrant, Event, Go
from events.presenters.organiser import attempts_of
from events.presenters.table import csv_header, csv_rows
from events.selectors import organised_event
from events.services import organising
from events.standings import standings_of
from events.views.together import back_from_step


def _event(request: HttpRequest, event_id: str) -> Event:
    return organised_event(event_id, visitor_of(request).player)


def _entrant(request: HttpRequest, event_id: str, entrant_id: str) -> Entrant:
    entrants = _event(request, event_id).entrants.select_related("player__user")
    return get_object_or_404(entrants, pk=entrant_id)


@require_safe
@never_cache
def page(request: HttpRequest, event_id: str) -> HttpResponse:
    return _page(request, _event(request, event_id))


def _page(request: HttpRequest, event: Event, refusal: Refusal | None = None) -> HttpResponse:
    entrants = list(event.entrants.select_related("player__user"))
    present = [entrant for entrant in entrants if entrant.is_present]
    named = list(zip(present, tell_apart(list(map(str, present))), strict=True))
    named.sort(key=lambda pair: pair[1].casefold())
    typed = {name: request.POST[name] for name in ("ends_at", "zone") if name in request.POST}
    context = {
        "event": event,
        "entrants": named + [(each, str(each)) for each in entrants if each.is_removed],
        "extension": ExtendForm(initial={"zone": event.zone} | typed),
        "title": request.POST.get("title", event.title),
    }
    return page_with_refusal(request, "events/organise.html", context, refusal)


def _changes_event(change: Callable[[HttpRequest, Event], str]) -> View:
    """`change` returns the words that confirm it."""

    @require_POST
    def view(request: HttpRequest, event_id: str) -> HttpResponse:
        event = _event(request, event_id)
        try:
            messages.success(request, change(request, event))
        except Refusal as refusal:
            return _page(request, event, refusal)
        return redirect("event-organise", event.pk)

    return view


@_changes_event
def retitle(request: HttpRequest, event: Event) -> str:
    form = TitleForm(request.POST)
    require_valid(form)
    organising.retitle(event, form.cleaned_data["title"])
    return _("The title is saved.")


@_changes_event
def set_joining(request: HttpRequest, event: Event) -> str:
    is_open = request.POST.get("open") == "1"
    organising.set_joining(event, is_open=is_open)
    return _("Joining is open.") if is_open else _("Joining is closed.")


@_changes_event
def extend(request: HttpRequest, event: Event) -> str:
    form = ExtendForm(request.POST)
    require_valid(form)
    organising.extend(event, form.cleaned_data["ends_at"])
    return _("The event has a new end.")


@require_POST
def close(request: HttpRequest, event_id: str) -> HttpResponse:
    event = _event(request, event_id)
    organising.close(event)
    return back_from_step(request, event) if "screen" in request.POST else redirect(event)


@require_safe
@never_cache
def download(request: HttpRequest, event_id: str) -> HttpResponse:
    event = _event(request, event_id)
    filename = f"{slugify(event.title, allow_unicode=True) or 'event'}.csv"
    return csv_download(filename, csv_header(event), csv_rows(standings_of(event)))


@require_safe
@never_cache
def entrant_page(request: HttpRequest, event_id: str, entrant_id: str) -> HttpResponse:
    return _entrant_page(request, _entrant(request, event_id, entrant_id))


def _entrant_page(
    request: HttpRequest, entrant: Entrant, refusal: Refusal | None = None
) -> HttpResponse:
    context = {
        "event": entrant.event,
        "entrant": entrant,
        "attempts": attempts_of(entrant),
        "name": request.POST.get("name", entrant.given_name),
    }
    return page_with_refusal(request, "events/entrant.html", context, refusal)


def _changes_entrant(change: Callable[[HttpRequest, Entrant], str]) -> View:
    @require_POST
    def view(request: HttpRequest, event_id: str, entrant_id: str) -> HttpResponse:
        entrant = _entrant(request, event_id, entrant_id)
        try:
            messages.success(request, change(request, entrant))
        except Refusal as refusal:
            return _entrant_page(request, entrant, refusal)
        return redirect("event-entrant", event_id, entrant_id)

    return view


@_changes_entrant
def rename(request: HttpRequest, entrant: Entrant) -> str:
    form = JoinForm(request.POST)
    require_valid(form)
    organising.rename(entrant, form.cleaned_data["name"])
    return _("The name is saved.")


@_changes_entrant
def remove(request: HttpRequest, entrant: Entrant) -> str:
    organising.remove(entrant)
    return _("Removed from the event.")


@_changes_entrant
def let_back(request: HttpRequest, entrant: Entrant) -> str:
    organising.let_back(entrant)
    return _("Back in the event.")


@_changes_entrant
def void(request: HttpRequest, entrant: Entrant) -> str:
    form = VoidForm(request.POST)
    require_valid(form)
    reason, by = form.cleaned_data["reason"], request.user.get_username()
    organising.void(_go(request, entrant), reason=reason, by=by)
    return _("This attempt has been voided, so it counts as 0.")


@_changes_entrant
def restore(request: HttpRequest, entrant: Entrant) -> str:
    organising.restore(_go(request, entrant), by=request.user.get_username())
    return _("The attempt counts again.")


def _go(request: HttpRequest, entrant: Entrant) -> Go:
    by_round = {str(go.stage.number): go for go in entrant.goes.select_related("stage", "attempt")}
    go = by_round.get(request.POST.get("round", ""))
    if go is None:
        raise Refusal(_("This player has no attempt at that round."))
    return go
