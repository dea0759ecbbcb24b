"""Starting a pad, looking at one, and what its keeper may do to it."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from hashlib import sha256
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.visitors import visitor_of
from core import requests, solving
from core.forms import SwitchForm
from core.refusals import NotAllowed, NotFound, Refusal, Stale, TooMany, in_words, require_valid
from core.requests import View
from core.sheets import sheets_in_order
from houses.fields import asked_rules, changed_by
from houses.presenters import present_card
from scorepad import services
from scorepad.forms import Draft, EntryForm, NewPadForm, PlayersForm, VersionForm
from scorepad.models import ScorePad
from scorepad.presenters.blank import blank_notes, blank_rows
from scorepad.presenters.lists import list_pads
from scorepad.presenters.pad import pad_context
from scorepad.presenters.sheet import present_players
from yatzy.errors import IllegalMove
from yatzy.pad import MAX_PLAYERS
from yatzy.rules import RULES, THROWS_PER_TURN

Change = Callable[[HttpRequest, ScorePad], HttpResponse | None]
Refused = Callable[[HttpRequest, ScorePad, Refusal], HttpResponse]

MOST_PADS_LISTED = 20
# These differ between two sendings of one change.
_TOKENS = ("csrfmiddlewaretoken", "once")


class _AgainstTheRules(Refusal):
    pass


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _home_page(request)
    form = NewPadForm(request.POST)
    try:
        require_valid(form)
        visitor, address = visitor_of(request), requests.client_address(request)
        return redirect(services.start(visitor, address, form.chosen_rules, form.names))
    except Refusal as refusal:
        return _home_page(request, form, refusal)


def _home_page(
    request: HttpRequest, form: NewPadForm | None = None, refusal: Refusal | None = None
) -> HttpResponse:
    player = visitor_of(request).player
    pads = list(player.score_pads.order_by("-changed_at")[:MOST_PADS_LISTED]) if player else []
    form = form or NewPadForm(initial=NewPadForm.initial_for(pads[0].names if pads else []))
    form.offer(player, asked_rules(request.GET), pads[0].rules if pads else None)
    listed = list_pads(player, pads)
    under_way = 1 if listed and not listed[0].is_finished else 0
    context = {
        "form": form,
        "under_way": listed[:under_way],
        "pads": listed[under_way:],
        "sheets": sheets_in_order(),
        "days_kept": services.LIFETIME.days,
    }
    return _render(request, "scorepad/home.html", context, refusal)


@require_safe
@never_cache
def blank_sheet(request: HttpRequest, rules_key: str) -> HttpResponse:
    if rules_key not in RULES:
        raise Http404
    rules = changed_by(request.GET, RULES[rules_key])
    context = present_card(rules, request) | {
        "rules": rules,
        "rows": blank_rows(rules),
        "notes": blank_notes(rules),
        "columns": range(MAX_PLAYERS),
        "sheets": sheets_in_order(),
    }
    return render(request, "scorepad/blank.html", context)


def _post_only(view: View) -> View:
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
    return _show(request, pad)


@_post_only
def draft(request: HttpRequest, pad_id: str) -> HttpResponse:
    """Changes nothing. It is a POST because it shares its form with the buttons that write."""
    return _show_draft(request, services.pad_by_id(pad_id), request.POST)


@require_safe
@cache_control(private=True, max_age=3600)
def qr_code(request: HttpRequest, pad_id: str) -> HttpResponse:
    return requests.qr_code(request, services.pad_by_id(pad_id).get_absolute_url())


def _show(
    request: HttpRequest, pad: ScorePad, draft: Draft | None = None, refusal: Refusal | None = None
) -> HttpResponse:
    """The pad alone for htmx, and otherwise its page."""
    viewer = visitor_of(request).preferences
    context = pad_context(pad, viewer, draft, refusal, was_kept="kept" in request.GET)
    context["link"] = requests.site_url(request) + pad.get_absolute_url()
    context["back"] = _address(pad, draft)
    template = "scorepad/pad.html" if requests.is_htmx(request) else "scorepad/page.html"
    return _render(request, template, context, refusal)


def _render(
    request: HttpRequest, template: str, context: dict[str, Any], refusal: Refusal | None
) -> HttpResponse:
    status = refusal.status if refusal else HTTPStatus.OK
    return render(request, template, context | {"problem": refusal}, status=status)


def _show_draft(request: HttpRequest, pad: ScorePad, data: QueryDict) -> HttpResponse:
    form = EntryForm(data, pad.state)
    try:
        require_valid(form)
    except Refusal as refusal:
        return _show(request, pad, refusal=refusal)
    if form.draft.dice:
        with suppress(TooMany):  # The dice can be scored without advice.
            solving.ask_for(request, pad.state.rules)
    if "redirect" in data and request.method == "POST" and not requests.is_htmx(request):
        return redirect(_address(pad, form.draft))
    return _show(request, pad, form.draft)


def _address(pad: ScorePad, draft: Draft | None) -> str:
    return pad.get_absolute_url() + (f"?{draft.query}" if draft else "")


def _as_keeper(request: HttpRequest, pad_id: str, change: Change, refused: Refused) -> HttpResponse:
    """Runs `change` on the locked pad. Unless it answers itself, the answer is the pad."""
    player = visitor_of(request).player
    try:
        with services.locked(pad_id) as pad:
            services.require_keeper(pad, player)
            response = change(request, pad)
    except NotFound:
        raise
    except Refusal as refusal:
        return refused(request, services.pad_by_id(pad_id), refusal)
    except IllegalMove as error:
        return refused(request, services.pad_by_id(pad_id), _AgainstTheRules(in_words(error)))
    return response or (_show(request, pad) if requests.is_htmx(request) else redirect(pad))


def _keepers_action(change: Change) -> View:
    @wraps(change)
    def view(request: HttpRequest, pad_id: str) -> HttpResponse:
        return _as_keeper(request, pad_id, change, _show_refusal)

    return _post_only(view)


def _require_version(request: HttpRequest, pad: ScorePad) -> None:
    form = VersionForm(request.POST)
    require_valid(form)
    fields = sorted(item for item in request.POST.items() if item[1] and item[0] not in _TOKENS)
    request_hash = sha256(ascii((request.path, fields)).encode()).hexdigest()
    services.accept_request(pad, form.cleaned_data["version"], request_hash)


@_keepers_action
def write(request: HttpRequest, pad: ScorePad) -> None:
    form = _entry_form(request, pad)
    draft = form.draft
    throws = THROWS_PER_TURN if draft.throws is None else draft.throws
    services.store(pad, pad.state.write(draft.player, draft.box, form.score, throws))


@_keepers_action
def erase(request: HttpRequest, pad: ScorePad) -> None:
    draft = _entry_form(request, pad).draft
    services.store(pad, pad.state.erase(draft.player, draft.box))


@_keepers_action
def move(request: HttpRequest, pad: ScorePad) -> None:
    form = _entry_form(request, pad)
    draft, score = form.draft, None if form.score == () else form.score
    if draft.to is None or not draft.to[1]:
        raise Refusal(_("Choose a box."))
    services.store(pad, pad.state.move(draft.player, draft.box, *draft.to, score))


@_keepers_action
def undo(request: HttpRequest, pad: ScorePad) -> None:
    _require_version(request, pad)
    services.undo(pad)


@_keepers_action
def show_chances(request: HttpRequest, pad: ScorePad) -> None:
    form = SwitchForm(request.POST)
    require_valid(form)
    on = form.cleaned_data["on"]
    if on and solving.ask_for(request, pad.rules) is solving.Outlook.TOO_LARGE:
        raise Refusal(_("These rules are too large to solve here, so there is no advice."))
    services.show_chances(pad, on=on)


@_keepers_action
def play_again(request: HttpRequest, pad: ScorePad) -> HttpResponse:
    rematch = services.play_again(pad, requests.client_address(request))
    return requests.go_to(request, rematch.get_absolute_url())


@_keepers_action
def delete(request: HttpRequest, pad: ScorePad) -> HttpResponse:
    services.delete(pad)
    messages.success(request, _("The pad is deleted."))
    return requests.go_to(request, reverse("scorepads"))


def _entry_form(request: HttpRequest, pad: ScorePad) -> EntryForm:
    form = EntryForm(request.POST, pad.state)
    require_valid(form)
    if not form.draft.box:
        raise Refusal(_("Choose a box."))
    _require_version(request, pad)
    return form


def _show_refusal(request: HttpRequest, pad: ScorePad, refusal: Refusal) -> HttpResponse:
    """The panel stays open where it can, so that nothing has to be tapped in again."""
    form = EntryForm(request.POST, pad.state)
    draft = form.draft if form.is_valid() else None
    has_dice_for_open_box = draft and draft.dice and not pad.state.entry(draft.player, draft.box)
    stays_open = isinstance(refusal, _AgainstTheRules) or (
        type(refusal) is Stale and has_dice_for_open_box
    )
    return _show(request, pad, draft if stays_open else None, refusal)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def players(request: HttpRequest, pad_id: str) -> HttpResponse:
    if request.method == "POST":
        return _as_keeper(request, pad_id, _change_players, _refuse_players)
    pad = services.pad_by_id(pad_id)
    if not pad.is_kept_by(visitor_of(request).player):
        return redirect(pad)
    return _players_page(request, pad, PlayersForm(None, pad.names))


def _change_players(request: HttpRequest, pad: ScorePad) -> HttpResponse | None:
    # A program may mend names without a version. All else could be done twice without one.
    if request.POST.keys() & {"version", "joiner", "up", "leave", "back"}:
        _require_version(request, pad)
    form = PlayersForm(request.POST, pad.names)
    require_valid(form)
    asked = form.cleaned_data
    services.rename(pad, form.names)
    if asked["leave"] is not None:
        services.leave(pad, asked["leave"])
    elif asked["back"] is not None:
        services.store(pad, pad.state.come_back(asked["back"]))
    elif asked["up"]:
        services.move_up(pad, asked["up"])
    if asked["joiner"]:
        services.join(pad, asked["joiner"])
    # One change of places is often followed by another.
    return requests.go_to(request, request.path) if asked["up"] else None


def _refuse_players(request: HttpRequest, pad: ScorePad, refusal: Refusal) -> HttpResponse:
    if requests.is_htmx(request) or isinstance(refusal, NotAllowed | services.AlreadyDone):
        return _show(request, pad, refusal=refusal)
    form = PlayersForm(request.POST, pad.names)
    if isinstance(refusal, Stale):
        form = form.afresh(pad.names)
    return _players_page(request, pad, form, refusal)


def _players_page(
    request: HttpRequest, pad: ScorePad, form: PlayersForm, refusal: Refusal | None = None
) -> HttpResponse:
    context = {
        "url": pad.get_absolute_url(),
        "back": request.path,
        "version": str(pad.version),
        "form": form,
        "seats": list(
            zip(present_players(pad.state, pad.names, pad.keeper), form.name_fields, strict=True)
        ),
        "has_room": len(pad.names) < MAX_PLAYERS or form["joiner"].value(),
        "most": MAX_PLAYERS,
    }
    return _render(request, "scorepad/players.html", context, refusal)
