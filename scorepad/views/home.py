"""Starting a pad, and finding one again."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.visitors import visitor_of
from core.refusals import Refusal, require_valid
from core.requests import client_address
from scorepad import services
from scorepad.forms import NewPadForm
from scorepad.presenters.players import present_players
from yatzy.rules import CLASSIC, RULES

MOST_PADS_LISTED = 20


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    form = NewPadForm(request.POST)
    try:
        require_valid(form)
        services.CREATING.spend(client_address(request))
    except Refusal as refusal:
        return _page(request, form, refusal)
    keeper, names = visitor_of(request).ensure_player(), list(filter(None, form.names))
    return redirect(
        services.create(keeper=keeper, rules_key=form.cleaned_data["rules"], names=names)
    )


def _page(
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
        "sheets": RULES.values(),
        "days_kept": services.LIFETIME.days,
    }
    status = refusal.status if refusal else HTTPStatus.OK
    return render(request, "scorepad/home.html", context, status=status)
