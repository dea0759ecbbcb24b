"""The site as an app: its manifest, its service worker and the page that shows when offline."""

import hashlib
import json
import re

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from core import branding

WATER = "#11574a"
ICONS = [("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable")]
BACKGROUND = "img/water.svg"


@login_not_required
@require_safe
@cache_control(max_age=24 * 3600)
def manifest(request: HttpRequest) -> HttpResponse:
    home, own = reverse("home"), branding.current()
    icons = [
        {
            "src": own.picture_url(name) or static(f"img/icons/{name}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in ICONS
        # A mask could cut a logo's corners off.
        if purpose == "any" or not own.logo_digest
    ]
    fields = {
        "id": home,
        "name": own.name,
        "description": _("Play Yatzy for free, with no account and with dice that you can check."),
        "lang": translation.get_language(),
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "theme_color": WATER,
        "background_color": WATER,
        "categories": ["games"],
        "icons": icons,
    }
    return JsonResponse(fields, content_type="application/manifest+json")


@login_not_required
@require_safe
@cache_control(max_age=24 * 3600)
def favicon(request: HttpRequest) -> HttpResponse:
    """Browsers ask for it wherever they find no icon named, as beside JSON or a clip."""
    return redirect(branding.current().icon_url or static("img/icons/192.png"))


@login_not_required
@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest, language: str) -> HttpResponse:
    """Changes whenever the offline page or one of its files does, so browsers install it anew."""
    page = _offline_page(language)
    linked = re.findall(rf'"((?:{re.escape(settings.STATIC_URL)}|/logo/)[^"]+)"', page)
    offline = {
        "cache": f"offline-{hashlib.sha256(page.encode()).hexdigest()[:12]}",
        "page": reverse("offline", args=[language]),
        "files": sorted({*linked, static(BACKGROUND)}),
    }
    worker = static("js/home-screen/worker.js")
    script = f"const OFFLINE = {json.dumps(offline)};\nimportScripts({json.dumps(worker)});\n"
    return HttpResponse(script, content_type="text/javascript")


@login_not_required
@require_safe
def offline(request: HttpRequest, language: str) -> HttpResponse:
    return HttpResponse(_offline_page(language))


def _offline_page(language: str) -> str:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    # Rendered without the request: the copy outlives a sign-out, so it must be nobody's.
    with translation.override(language):
        return render_to_string("pages/home_screen/offline.html")
