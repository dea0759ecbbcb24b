"""What the keeper may do to a pad."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.visitors import visitor_of
from core import requests
from core.refusals import NotFound, Refusal, Stale, in_words, require_valid
from scorepad import services
from scorepad.forms import EntryForm, VersionForm
from scorepad.models import ScorePad
from scorepad.views.pad import View, posted, show
from yatzy.errors import IllegalMove
from yatzy.rules import THROWS_PER_TURN

Change = Callable[[HttpRequest, ScorePad], HttpResponse | None]
Refused = Callable[[HttpRequest, ScorePad, Refusal], HttpResponse]

# These differ between two sendings of one change.
_TOKENS = ("csrfmiddlewaretoken", "once")


class _AgainstTheRules(Refusal):
    pass


def as_keeper(request: HttpRequest, pad_id: str, change: Change, refused: Refused) -> HttpResponse:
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


def keepers_action(change: Change) -> View:
    @wraps(change)
    def view(request: HttpRequest, pad_id: str) -> HttpResponse:
        return as_keeper(request, pad_id, change, _show_refusal)

    return posted(view)


def require_version(request: HttpRequest, pad: ScorePad) -> None:
    form = VersionForm(request.POST)
    require_valid(form)
    fields = sorted(item for item in request.POST.items() if item[1] and item[0] not in _TOKENS)
    request_hash = sha256(ascii((request.path, fields)).encode()).hexdigest()
    services.accept_request(pad, form.cleaned_data["version"], request_hash)


@keepers_action
def write(request: HttpRequest, pad: ScorePad) -> None:
    form = _entry_form(request, pad)
    draft = form.draft
    throws = THROWS_PER_TURN if draft.throws is None else draft.throws
    services.store(pad, pad.state.write(draft.player, draft.box, form.score, throws))


@keepers_action
def erase(request: HttpRequest, pad: ScorePad) -> None:
    draft = _entry_form(request, pad).draft
    services.store(pad, pad.state.erase(draft.player, draft.box))


@keepers_action
def move(request: HttpRequest, pad: ScorePad) -> None:
    form = _entry_form(request, pad)
    draft, score = form.draft, None if form.score == () else form.score
    if draft.to is None or not draft.to[1]:
        raise Refusal(_("Choose a box."))
    services.store(pad, pad.state.move(draft.player, draft.box, *draft.to, score))


@keepers_action
def undo(request: HttpRequest, pad: ScorePad) -> None:
    require_version(request, pad)
    services.undo(pad)


@keepers_action
def play_again(request: HttpRequest, pad: ScorePad) -> HttpResponse:
    services.CREATING.spend(requests.client_address(request))
    return requests.go_to(request, services.play_again(pad).get_absolute_url())


@keepers_action
def delete(request: HttpRequest, pad: ScorePad) -> HttpResponse:
    pad.delete()
    messages.success(request, _("The pad is deleted."))
    return requests.go_to(request, reverse("scorepads"))


def _entry_form(request: HttpRequest, pad: ScorePad) -> EntryForm:
    form = EntryForm(request.POST, pad.state)
    require_valid(form)
    if not form.draft.box:
        raise Refusal(_("Choose a box."))
    require_version(request, pad)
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
