"""Starting a pad, looking at one, and looking at an entry before it is written."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.visitors import visitor_of
from core import requests
from core.refusals import Refusal, require_valid
from core.sheets import sheets_in_order
from scorepad import services
from scorepad.forms import Draft, EntryForm, NewPadForm
from scorepad.models import ScorePad
from scorepad.presenters.blank import blank_rows
from scorepad.presenters.pad import pad_context
from scorepad.presenters.sheet import present_players
from yatzy.pad import MAX_PLAYERS
from yatzy.rules import CLASSIC, RULES

View = Callable[[HttpRequest, str], HttpResponse]

MOST_PADS_LISTED = 20


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _home_page(request)
    form = NewPadForm(request.POST)
    try:
        require_valid(form)
        visitor, address = visitor_of(request), requests.client_address(request)
        return redirect(services.start(visitor, address, form.cleaned_data["rules"], form.names))
    except Refusal as refusal:
        return _home_page(request, form, refusal)


def _home_page(
    request: HttpRequest, form: NewPadForm | None = None, refusal: Refusal | None = None
) -> HttpResponse:
    player = visitor_of(request).player
    pads = list(player.score_pads.order_by("-changed_at")[:MOST_PADS_LISTED]) if player else []
    last_time = {"rules": CLASSIC.key}
    if pads:
        last_time = NewPadForm.initial_for(pads[0].names) | {"rules": pads[0].rules_key}
    listed = [(pad, present_players(pad.state, pad.names)) for pad in pads]
    under_way = 1 if pads and not pads[0].state.is_finished else 0
    context = {
        "form": form or NewPadForm(initial=last_time),
        "problem": refusal,
        "under_way": listed[:under_way],
        "pads": listed[under_way:],
        "sheets": sheets_in_order(),
        "days_kept": services.LIFETIME.days,
    }
    status = refusal.status if refusal else HTTPStatus.OK
    return render(request, "scorepad/home.html", context, status=status)


@require_safe
def blank_sheet(request: HttpRequest, rules_key: str) -> HttpResponse:
    if rules_key not in RULES:
        raise Http404
    context = {
        "rules": RULES[rules_key],
        "rules_name": gettext(RULES[rules_key].name),
        "rows": blank_rows(RULES[rules_key]),
        "columns": range(MAX_PLAYERS),
        "sheets": sheets_in_order(),
    }
    return render(request, "scorepad/blank.html", context)


def posted(view: View) -> View:
    """A refused form leaves its address in the browser. Opened again, that leads to the pad."""

    @wraps(view)
    def post_or_go_back(request: HttpRequest, pad_id: str) -> HttpResponse:
        return view(request, pad_id) if request.method == "POST" else redirect("scorepad", pad_id)

    return require_http_methods(["GET", "HEAD", "POST"])(post_or_go_back)


@require_safe
@never_cache
def page(request: HttpRequest, pad_id: str) -> HttpResponse:
    """A 204 if `since` is still the pad's version."""
    pad = services.pad_by_id(pad_id)
    if request.GET.get("since") == str(pad.version):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    if "cell" in request.GET:
        return _show_draft(request, pad, request.GET)
    return show(request, pad)


@posted
def draft(request: HttpRequest, pad_id: str) -> HttpResponse:
    """Changes nothing. It is a POST because it shares its form with the buttons that write."""
    return _show_draft(request, services.pad_by_id(pad_id), request.POST)


@require_safe
@cache_control(private=True, max_age=3600)
def qr_code(request: HttpRequest, pad_id: str) -> HttpResponse:
    return requests.qr_code(request, services.pad_by_id(pad_id).get_absolute_url())


def show(
    request: HttpRequest, pad: ScorePad, draft: Draft | None = None, refusal: Refusal | None = None
) -> HttpResponse:
    """The pad alone for htmx, and otherwise its page."""
    viewer = visitor_of(request).preferences
    context = pad_context(pad, viewer, draft, refusal, was_kept="kept" in request.GET)
    status = refusal.status if refusal else HTTPStatus.OK
    if requests.is_htmx(request):
        return render(request, "scorepad/pad.html", context, status=status)
    context |= {
        "link": requests.site_url(request) + pad.get_absolute_url(),
        "back": _address(pad, draft),
    }
    return render(request, "scorepad/page.html", context, status=status)


def _show_draft(request: HttpRequest, pad: ScorePad, data: QueryDict) -> HttpResponse:
    form = EntryForm(data, pad.state)
    try:
        require_valid(form)
    except Refusal as refusal:
        return show(request, pad, refusal=refusal)
    if "redirect" in data and request.method == "POST" and not requests.is_htmx(request):
        return redirect(_address(pad, form.draft))
    return show(request, pad, form.draft)


def _address(pad: ScorePad, draft: Draft | None) -> str:
    return pad.get_absolute_url() + (f"?{draft.query}" if draft else "")
