from functools import lru_cache

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from core import branding
from core.models import OwnSite
from pages.own_site import logo

_FOR_GOOD = "public, max-age=31536000, immutable"


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    if not branding.current().about:
        raise Http404
    return render(request, "pages/about.html")


@login_not_required
@require_safe
def picture(request: HttpRequest, digest: str, size: str) -> HttpResponse:
    png = _drawn(digest, size)
    return HttpResponse(png, content_type="image/png", headers={"Cache-Control": _FOR_GOOD})


@lru_cache(maxsize=len(logo.SIZES))
def _drawn(digest: str, size: str) -> bytes:
    """From the row, since another process may know of a new logo a moment before this one."""
    stored = OwnSite.objects.filter(logo_digest=digest).values_list("logo", flat=True)
    if size not in logo.SIZES or not (png := stored.first()):
        raise Http404
    return logo.at_size(bytes(png), size)
