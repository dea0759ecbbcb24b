from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.visitors import passing_visitor, visitor_of
from core.errors import api_view
from core.refusals import require_valid
from core.requests import client_address
from notices import limits, selectors, web_push
from notices.forms import CountForm, SubscriptionForm
from notices.presenters import present_count
from notices.services import subscriptions
from notices.sources import Item


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    context: dict[str, Any] = {"items": _items(request)}
    if settings.PUSH_SERVICES:
        player = visitor.player
        here = player and player.subscriptions.filter(
            browser_key=visitor.browser_key, password_mark=subscriptions.password_mark(player.user)
        )
        context |= {"push_key": web_push.public_key(), "is_subscribed": bool(here)}
    return render(request, "notices/inbox.html", context)


@require_safe
@never_cache
def item_list(request: HttpRequest) -> HttpResponse:
    return render(request, "notices/list.html", {"items": _items(request)})


@require_safe
@never_cache
def count(request: HttpRequest) -> HttpResponse:
    form = CountForm(request.GET)
    require_valid(form)
    found = present_count(passing_visitor(request), looking_at=form.cleaned_data["at"])
    return JsonResponse({"shown": found.shown, "label": found.label, "prefix": found.title_prefix})


@api_view
@never_cache
def api(request: HttpRequest) -> HttpResponse:
    items = [{"kind": kind, "url": item.url, "text": item.text} for kind, item in _items(request)]
    return JsonResponse({"items": items})


@require_POST
def subscribe(request: HttpRequest) -> HttpResponse:
    limits.SUBSCRIBING.spend(client_address(request))
    form = SubscriptionForm(request.POST)
    require_valid(form)
    visitor = visitor_of(request)
    subscriptions.subscribe(
        player=visitor.ensure_player(),
        browser_key=visitor.browser_key,
        language=get_language(),
        **form.cleaned_data,
    )
    messages.success(request, _("Notifications are on in this browser."))
    return redirect("inbox")


@require_POST
def unsubscribe(request: HttpRequest) -> HttpResponse:
    subscriptions.unsubscribe(visitor_of(request).browser_key)
    messages.success(request, _("Notifications are off in this browser."))
    return redirect("inbox")


def _items(request: HttpRequest) -> list[tuple[str, Item]]:
    player = passing_visitor(request).player
    return selectors.items(player) if player else []
