"""Who waits for a game, and the reader's own place in the queue, on other apps' pages."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string

from accounts.templatetags.members import is_shut_out
from accounts.visitors import visitor_of
from games.presenters.waiting import own_place, waiters
from games.views.quick_match import QUEUE_COOKIE

register = template.Library()


@register.inclusion_tag("games/waiting/lobby.html", takes_context=True)
def who_waits(context: template.Context) -> dict[str, Any]:
    request = context["request"]
    return {"request": request, "waiters": waiters(visitor_of(request).player)}


@register.simple_tag(takes_context=True)
def queue_bar(context: template.Context) -> str:
    request: HttpRequest | None = context.get("request")
    # An error page may be shown because the database is away, and has no request.
    if request is None or not request.COOKIES.get(QUEUE_COOKIE) or is_shut_out(request):
        return ""
    place = own_place(visitor_of(request).player)
    if not place or ("match" in place and request.path == place["match"].get_absolute_url()):
        return ""
    return render_to_string("games/waiting/bar.html", place, request)
