"""Who is at the table: their names, their order, and who joins or leaves."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.visitors import visitor_of
from core import requests
from core.refusals import NotAllowed, Refusal, Stale, require_valid
from scorepad import services
from scorepad.forms import PlayersForm
from scorepad.models import ScorePad
from scorepad.presenters.players import present_players
from scorepad.views.changes import as_keeper, require_version
from scorepad.views.pad import show
from yatzy.pad import MAX_PLAYERS


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def players(request: HttpRequest, pad_id: str) -> HttpResponse:
    if request.method == "POST":
        return as_keeper(request, pad_id, _change, _refused)
    pad = services.pad_by_id(pad_id)
    if not pad.is_kept_by(visitor_of(request).player):
        return redirect(pad)
    return _page(request, pad, PlayersForm(None, pad.names))


def _change(request: HttpRequest, pad: ScorePad) -> HttpResponse | None:
    # A program may mend names without a version. All else could be done twice without one.
    if request.POST.keys() & {"version", "joiner", "up", "leave", "back"}:
        require_version(request, pad)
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


def _refused(request: HttpRequest, pad: ScorePad, refusal: Refusal) -> HttpResponse:
    if requests.is_htmx(request) or isinstance(refusal, NotAllowed | services.AlreadyDone):
        return show(request, pad, refusal=refusal)
    form = PlayersForm(request.POST, pad.names)
    if isinstance(refusal, Stale):
        form = form.afresh(pad.names)
    return _page(request, pad, form, refusal)


def _page(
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
