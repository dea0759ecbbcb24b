from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.visitors import visitor_of
from core import requests, solving
from core.errors import page_with_refusal
from core.refusals import Refusal, require_valid
from events import limits
from events.forms import EventForm
from events.models import Event
from events.selectors import organised_event
from events.services.making import Plan, create_event
from houses.fields import asked_rules


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def new_event(request: HttpRequest) -> HttpResponse:
    """With `again`, the form begins as that event was, and the new one follows it."""
    player, posted = visitor_of(request).ensure_player(), requests.posted(request)
    again = (request.GET if posted is None else posted).get("again", "")
    previous = organised_event(again, player) if again else None
    initial: dict[str, Any] = {"zone": settings.TIME_ZONE}
    if previous:
        initial = EventForm.initial_for(Plan.like(previous)) | {"again": previous.pk}
    form, refusal = EventForm(posted, initial=initial), None
    if form.is_bound:
        try:
            return redirect(_create(request, form, previous))
        except Refusal as refused:
            refusal = refused
    form.offer(player, previous.rules if previous else asked_rules(request.GET))
    context = {"form": form, "previous": previous}
    return page_with_refusal(request, "events/new.html", context, refusal)


def _create(request: HttpRequest, form: EventForm, previous: Event | None) -> Event:
    require_valid(form)
    organiser = visitor_of(request).ensure_player()
    limits.MAKING.spend(organiser.pk)
    solving.ask_for(request, form.chosen_rules)
    return create_event(
        form.plan,
        organiser=organiser,
        circle=previous.circle if previous else None,
        previous=previous,
        with_entrants=form.cleaned_data["with_entrants"],
    )
