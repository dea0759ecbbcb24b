"""Playing together: the big screen, its code, the organiser's button and the entrants' cue."""

from http import HTTPStatus

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.visitors import visitor_of
from core import requests
from core.errors import page_with_refusal
from core.refusals import NotFound, Refusal, require_valid
from events import codes, limits, selectors
from events.forms import StartForm
from events.models import Event
from events.presenters.polling import digest_of, phase_of
from events.presenters.screen import present_screen
from events.presenters.together import cue_key, next_step, present_cue
from events.services import clock, conducting

SHARED_SECONDS = 1
"""For this long, all screens of an event share one reading."""


def _together(request: HttpRequest, event_id: str) -> Event:
    event = selectors.visible_event(event_id, visitor_of(request).player)
    if not event.is_together:
        raise NotFound(_("This event’s rounds open by the clock."))
    return event


@require_safe
@never_cache
def screen(request: HttpRequest, event_id: str) -> HttpResponse:
    """With `seen` it is only the part that changes, or a 204 if that has not."""
    event = _together(request, event_id)
    clock.settle_if_due(event)
    key = f"screen.{event.pk}.{phase_of(event)}.{cue_key(event)}.{get_language()}"
    shown = cache.get_or_set(key, lambda: present_screen(event), SHARED_SECONDS) or {}
    may_organise = selectors.may_organise(event, visitor_of(request).player)
    step = next_step(event) if may_organise else None
    code = event.code if event.is_joinable and not event.has_ended else None
    seen = digest_of(shown, step, code, event.title)
    if request.GET.get("seen") == seen:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    address = requests.site_url(request).partition("://")[2] + reverse("event-by-code")
    context = shown | {
        "event": event,
        "step": step,
        "code": code,
        "address": address.rstrip("/"),
        "poll_url": reverse("event-screen", args=[event.pk], query={"seen": seen}),
    }
    is_poll = "seen" in request.GET
    return render(request, f"events/screen/{'stage' if is_poll else 'page'}.html", context)


@require_safe
@never_cache
def cue(request: HttpRequest, event_id: str) -> HttpResponse:
    """A 204 until there is news. A finished table asks with `table`, and is led from there."""
    event, player = _together(request, event_id), visitor_of(request).player
    to_page = HttpResponseClientRedirect(event.get_absolute_url())
    if event.has_ended:
        return to_page
    if request.GET.get("seen") == cue_key(event):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    entrant = selectors.entry_of(event, player)
    if "table" in request.GET or not (player and entrant and entrant.is_present):
        return to_page
    shown = present_cue(event, selectors.next_round(event, player))
    return render(request, "events/event/cue.html", {"event": event, "cue": shown})


@require_POST
def start(request: HttpRequest, event_id: str) -> HttpResponse:
    event = selectors.organised_event(event_id, visitor_of(request).player)
    form = StartForm(request.POST)
    require_valid(form)
    conducting.start_round(event, form.cleaned_data["round"], at_once=form.cleaned_data["now"])
    return back_from_step(request, event)


@require_POST
def finish(request: HttpRequest, event_id: str) -> HttpResponse:
    event = selectors.organised_event(event_id, visitor_of(request).player)
    conducting.finish(event)
    return back_from_step(request, event)


def back_from_step(request: HttpRequest, event: Event) -> HttpResponse:
    """A screen with scripts stays as it is, since a new page would end its full screen."""
    if requests.is_htmx(request):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return redirect("event-screen", event.pk) if "screen" in request.POST else redirect(event)


@require_safe
@never_cache
def by_code(request: HttpRequest) -> HttpResponse:
    typed, refusal = request.GET.get("code", "").strip(), None
    if typed:
        try:
            return redirect(_event_with(request, typed))
        except Refusal as refused:
            refusal = refused
    context = {"code": typed}
    return page_with_refusal(request, "events/code.html", context, refusal)


def _event_with(request: HttpRequest, typed: str) -> Event:
    address = requests.client_address(request)
    limits.WRONG_CODES.require_left(address)
    if event := codes.event_with(typed, visitor_of(request).player):
        return event
    limits.WRONG_CODES.spend(address)
    raise NotFound(_("No event is taking players with that code. Check it against the screen."))
