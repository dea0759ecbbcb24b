from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required, login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, StreamingHttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import Player
from accounts.selectors import belongings_of
from accounts.services import merge
from accounts.visitors import guest_of, visitor_of
from book import ownership as book_ownership
from clubs import ownership as club_ownership
from core.limits import Rate
from core.requests import site_url
from core.spreadsheets import long_csv_download
from daily import ownership as daily_ownership
from events import ownership as event_ownership
from games import ownership as game_ownership
from pages.personal_data import downloads
from pages.personal_data.purge import EARLY_PURGE_AFTER
from scorepad.services import LIFETIME as PAD_LIFETIME

DOWNLOADING = Rate(
    "download",
    10,
    600,
    gettext_noop("That’s a lot of downloads. Wait ten minutes."),
    per_address=False,
)


@login_not_required
@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "early_purge_days": EARLY_PURGE_AFTER.days,
        "pad_days": PAD_LIFETIME.days,
        "session_days": settings.SESSION_COOKIE_AGE // (24 * 60 * 60),
    }
    return render(request, "accounts/privacy.html", context)


@require_safe
@never_cache
@login_required
def everything(request: HttpRequest) -> StreamingHttpResponse:
    player = _downloader(request)
    disposition = content_disposition_header(True, _filename(player, "json"))
    return StreamingHttpResponse(
        downloads.as_json(player),
        content_type="application/json",
        headers={"Content-Disposition": disposition},
    )


@require_safe
@never_cache
@login_required
def games(request: HttpRequest) -> StreamingHttpResponse:
    player = _downloader(request)
    rows = downloads.as_rows(player, site_url(request))
    return long_csv_download(_filename(player, "csv"), downloads.HEADER, rows)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def guest_games(request: HttpRequest) -> HttpResponse:
    """After signing in: the offer to bring along what was played in this browser as a guest."""
    guest, onward = guest_of(request), get_next_redirect_url(request) or reverse("home")
    belongings = belongings_of(guest)
    if guest is None or not belongings:
        return HttpResponseRedirect(onward)
    if request.method != "POST":
        member = visitor_of(request).player
        warners = (
            daily_ownership.merge_warning,
            event_ownership.merge_warning,
            club_ownership.merge_warning,
            game_ownership.merge_warning,
            book_ownership.merge_warning,
        )
        warnings = [text for warn in warners if member and (text := warn(guest, member))]
        context = {"guest": guest, "belongings": belongings, "warnings": warnings, "onward": onward}
        return render(request, "accounts/guest_games.html", context)
    if merge(guest=guest, member=visitor_of(request).ensure_player()):
        messages.success(request, _("Those games are now in your account."))
    return HttpResponseRedirect(onward)


def _downloader(request: HttpRequest) -> Player:
    player = visitor_of(request).ensure_player()
    DOWNLOADING.spend(player.pk)
    return player


def _filename(player: Player, extension: str) -> str:
    return f"yatzy-{player.name}-{timezone.localdate()}.{extension}"
