"""What the keeper may do to a pad."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.visitors import visitor_of
from games.refusals import NotFound, Refusal, in_words, require_valid
from games.views import links, requests
from scorepad import services
from scorepad.forms import EntryForm, NamesForm, VersionForm
from scorepad.models import ScorePad
from scorepad.views.pad import show
from yatzy.errors import IllegalMove
from yatzy.rules import THROWS_PER_TURN

Change = Callable[[HttpRequest, ScorePad], HttpResponse | None]


def keepers_action(change: Change) -> Callable[[HttpRequest, str], HttpResponse]:
    """Runs `change` on the locked pad. Unless it answers itself, the answer is the pad."""

    @wraps(change)
    def view(request: HttpRequest, pad_id: str) -> HttpResponse:
        player = visitor_of(request).player
        try:
            with services.locked(pad_id) as pad:
                services.require_keeper(pad, player)
                response = change(request, pad)
        except NotFound:
            raise
        except Refusal as refusal:
            return show(request, pad, refusal=refusal)
        except IllegalMove as error:
            # The draft stays open, so that nothing has to be tapped in again.
            return show(request, pad, _entry_form(request, pad).draft, Refusal(in_words(error)))
        return response or (show(request, pad) if requests.is_htmx(request) else redirect(pad))

    return require_POST(view)


@keepers_action
def write(request: HttpRequest, pad: ScorePad) -> None:
    form = _entry_form(request, pad)
    draft, points = form.draft, form.cleaned_data["points"]
    throws = THROWS_PER_TURN if draft.throws is None else draft.throws
    if points is None:
        services.store(pad, pad.state.write_dice(draft.player, draft.box, draft.dice, throws))
    else:
        services.store(pad, pad.state.write_points(draft.player, draft.box, points, throws))


@keepers_action
def erase(request: HttpRequest, pad: ScorePad) -> None:
    draft = _entry_form(request, pad).draft
    services.store(pad, pad.state.erase(draft.player, draft.box))


@keepers_action
def undo(request: HttpRequest, pad: ScorePad) -> None:
    _require_version(request, pad)
    services.undo(pad)


@keepers_action
def rename(request: HttpRequest, pad: ScorePad) -> None:
    form = NamesForm(request.POST, count=len(pad.names))
    require_valid(form)
    services.rename(pad, form.names)


@keepers_action
def play_again(request: HttpRequest, pad: ScorePad) -> HttpResponse:
    services.CREATING.spend(requests.client_address(request))
    return links.go_to(request, services.play_again(pad).get_absolute_url())


@keepers_action
def delete(request: HttpRequest, pad: ScorePad) -> HttpResponse:
    pad.delete()
    return links.go_to(request, reverse("scorepads"))


def _entry_form(request: HttpRequest, pad: ScorePad) -> EntryForm:
    form = EntryForm(request.POST, pad.state)
    require_valid(form)
    if not form.draft.box:
        raise Refusal(_("Choose a box."))
    _require_version(request, pad)
    return form


def _require_version(request: HttpRequest, pad: ScorePad) -> None:
    form = VersionForm(request.POST)
    require_valid(form)
    services.require_version(pad, form.cleaned_data["version"])
