from typing import NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from accounts.selectors import member_known_as
from accounts.services import player_of
from accounts.visitors import visitor_of
from core.forms import LineField
from core.refusals import NotFound, Refusal
from core.requests import client_address, posted
from games.access import visible_game
from games.models import Game
from rulings.models import MAX_REASON_LENGTH, Complaint, Report
from rulings.reports import services


class Suspect(NamedTuple):
    player: Player
    name: str
    label: str


class ReportForm(forms.Form):
    who = forms.TypedChoiceField(label=_("Who?"), coerce=int, widget=forms.RadioSelect)
    complaint = forms.ChoiceField(
        label=_("What is wrong?"), choices=Complaint, widget=forms.RadioSelect
    )
    note = LineField(
        label=_("Anything that staff should know (optional)"),
        max_length=MAX_REASON_LENGTH,
        required=False,
    )

    def __init__(self, request: HttpRequest, suspects: dict[int, Suspect]) -> None:
        super().__init__(posted(request))
        who = self.fields["who"]
        assert isinstance(who, forms.ChoiceField)
        who.choices = [(key, suspect.label) for key, suspect in suspects.items()]
        if len(suspects) == 1:
            who.initial, who.disabled = next(iter(suspects)), True


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def report_member(request: HttpRequest, username: str) -> HttpResponse:
    user = member_known_as(username) if username.isprintable() else None
    if user is None:
        raise NotFound(gettext("No member has that name."))
    suspects = {0: Suspect(player_of(user), user.username, user.username)}
    return _report(request, suspects, back=reverse("profile", args=[user.username]))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def report_at_table(request: HttpRequest, game_id: str) -> HttpResponse:
    game = visible_game(request, game_id)
    # Keyed on the player, since seats move up when someone leaves a table that waits.
    suspects = {
        seat.player.pk: Suspect(seat.player, seat.name, seat.display_name)
        for seat in game.seating
        if seat.player
    }
    return _report(request, suspects, game.get_absolute_url(), game)


def _report(
    request: HttpRequest, suspects: dict[int, Suspect], back: str, game: Game | None = None
) -> HttpResponse:
    visitor = visitor_of(request)
    others = {key: one for key, one in suspects.items() if one.player != visitor.player}
    if not others:
        raise Refusal(gettext("There is nobody here to report but you."))
    if "sent" in request.GET:
        return render(request, "rulings/reported.html", {"back": back})
    form = ReportForm(request, others)
    if not form.is_valid():
        only = next(iter(others.values())).label if len(others) == 1 else ""
        return render(request, "rulings/report.html", {"form": form, "only": only, "back": back})
    said = dict(form.cleaned_data)
    subject, name, _label = others[said.pop("who")]
    report = Report(reporter=visitor.ensure_player(), subject=subject, name=name, game=game, **said)
    services.file(report, address=client_address(request))
    return redirect(f"{request.path}?sent")
