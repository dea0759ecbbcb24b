"""What the keeper may do to a pad."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.visitors import visitor_of
from core import requests
from core.refusals import NotAllowed, NotFound, Refusal, Stale, in_words, require_valid
from scorepad import services
from scorepad.forms import EntryForm, PlayersForm, VersionForm
from scorepad.models import ScorePad
from scorepad.presenters.sheet import present_players
from scorepad.views.pages import View, posted, show
from yatzy.errors import IllegalMove
from yatzy.pad import MAX_PLAYERS
from yatzy.rules import THROWS_PER_TURN

Change = Callable[[HttpRequest, ScorePad], HttpResponse | None]
Refused = Callable[[HttpRequest, ScorePad, Refusal], HttpResponse]

# These differ between two sendings of one change.
_TOKENS = ("csrfmiddlewaretoken", "once")


class _AgainstTheRules(Refusal):
    pass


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
    return response or (show(request, pad) if requests.is_htmx(request) else redirect(pad))


def _keepers_action(change: Change) -> View:
    @wraps(change)
    def view(request: HttpRequest, pad_id: str) -> HttpResponse:
        return _as_keeper(request, pad_id, change, _show_refusal)

    return posted(view)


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
    return show(request, pad, draft if stays_open else None, refusal)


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
        return show(request, pad, refusal=refusal)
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
        "seats": list(zip(present_players(pad.state, pad.names), form.name_fields, strict=True)),
        "has_room": len(pad.names) < MAX_PLAYERS or form["joiner"].value(),
        "most": MAX_PLAYERS,
        "problem": refusal,
    }
    status = refusal.status if refusal else HTTPStatus.OK
    return render(request, "scorepad/players.html", context, status=status)
