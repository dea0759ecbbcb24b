"""An event as everyone sees it, and what its entrants do."""

from http import HTTPStatus

from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.visitors import visitor_of
from core import requests
from core.errors import api_view, page_with_refusal
from core.refusals import Refusal, require_valid
from events.forms import JoinForm
from events.limits import STARTING
from events.models import Event
from events.presenters.page import present_event, present_list, present_standings
from events.presenters.polling import phase_of
from events.presenters.table import as_json
from events.presenters.together import present_cue
from events.selectors import visible_event
from events.services import clock, entering
from events.standings import standings_of
from games import limits

SHARED_SECONDS = 2
"""For this long, all pages that poll an event share one reading of its standings."""


def _event(request: HttpRequest, event_id: str) -> Event:
    return visible_event(event_id, visitor_of(request).player)


@require_safe
@never_cache
def own_events(request: HttpRequest) -> HttpResponse:
    context = present_list(visitor_of(request).player, request.GET.get("page", ""))
    return render(request, "events/list.html", context)


@require_safe
@never_cache
def page(request: HttpRequest, event_id: str) -> HttpResponse:
    event = _event(request, event_id)
    clock.settle_if_due(event)
    return _page(request, event)


def _page(request: HttpRequest, event: Event, refusal: Refusal | None = None) -> HttpResponse:
    reader, number = visitor_of(request).player, request.GET.get("page", "")
    context = present_event(event, standings_of(event), reader, number)
    context |= {
        "link": requests.site_url(request) + event.get_absolute_url(),
        "name": request.POST.get("name", reader.name if reader else ""),
    }
    if event.is_together and context["is_in"] and not event.has_ended:
        # After a refusal, following by itself would only be refused again.
        context["cue"] = present_cue(event, context["due"], may_follow=refusal is None)
    return page_with_refusal(request, "events/event.html", context, refusal)


@require_safe
@never_cache
def poll(request: HttpRequest, event_id: str) -> HttpResponse:
    event, query = _event(request, event_id), request.GET
    phase = phase_of(event)
    if query.get("phase", phase) != phase:
        return HttpResponseClientRefresh()
    key = f"standings.{event.pk}.{phase}"
    standings = cache.get_or_set(key, lambda: standings_of(event), SHARED_SECONDS) or []
    context = present_standings(event, standings, visitor_of(request).player, query.get("page", ""))
    if query.get("seen") == context["seen"]:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "events/event/standings.html", context)


@api_view
@never_cache
def api(request: HttpRequest, event_id: str) -> HttpResponse:
    event = _event(request, event_id)
    return JsonResponse(as_json(event, standings_of(event)))


@require_safe
@cache_control(private=True, max_age=3600)
def qr_code(request: HttpRequest, event_id: str) -> HttpResponse:
    return requests.qr_code(request, _event(request, event_id).get_absolute_url())


@require_POST
def join(request: HttpRequest, event_id: str) -> HttpResponse:
    event = _event(request, event_id)
    try:
        name = name_to_join_by(request)
        entering.join(event, visitor_of(request).ensure_player(), name=name)
    except Refusal as refusal:
        return _page(request, event, refusal)
    return redirect(event)


def name_to_join_by(request: HttpRequest) -> str:
    """Empty for someone who has one already. It counts the try against the limit on joining."""
    form = JoinForm(request.POST)
    require_valid(form)
    name: str = form.cleaned_data["name"]
    if not (name or visitor_of(request).preferences.name):
        raise Refusal(_("Type your name, so that the others know who you are."))
    limits.JOINING.spend(requests.client_address(request))
    return name


@require_POST
def leave(request: HttpRequest, event_id: str) -> HttpResponse:
    event = _event(request, event_id)
    if player := visitor_of(request).player:
        entering.leave(event, player)
        messages.success(request, _("You have left. If you join again, your results come back."))
    return redirect(event)


@require_POST
def play(request: HttpRequest, event_id: str) -> HttpResponse:
    event = _event(request, event_id)
    try:
        STARTING.spend(requests.client_address(request))
        game = entering.play(event, visitor_of(request).player)
    except Refusal as refusal:
        if requests.is_htmx(request):
            raise
        return _page(request, event, refusal)
    return requests.go_to(request, game.get_absolute_url())
