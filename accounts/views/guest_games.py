"""After signing in: the offer to bring along what was played in this browser as a guest."""

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import hooks, services
from accounts.selectors import belongings_of
from accounts.visitors import guest_of, visitor_of


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def offer(request: HttpRequest) -> HttpResponse:
    guest, onward = guest_of(request), get_next_redirect_url(request) or reverse("home")
    belongings = belongings_of(guest)
    if guest is None or not belongings:
        return HttpResponseRedirect(onward)
    if request.method != "POST":
        member = visitor_of(request).player
        warnings = [warn(guest, member) for warn in hooks.merge_warnings] if member else []
        context = {
            "guest": guest,
            "belongings": belongings,
            "warnings": list(filter(None, warnings)),
            "onward": onward,
        }
        return render(request, "accounts/guest_games.html", context)
    if services.merge(guest=guest, member=visitor_of(request).ensure_player()):
        messages.success(request, _("Those games are now in your account."))
    return HttpResponseRedirect(onward)
