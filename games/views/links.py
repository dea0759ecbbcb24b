"""Answers that lead to another page."""

from io import BytesIO

import segno
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django_htmx.http import HttpResponseClientRedirect

from games.views.requests import is_htmx, site_url


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if is_htmx(request) else HttpResponseRedirect(url)


def qr_code(request: HttpRequest, path: str) -> HttpResponse:
    image = BytesIO()
    code = segno.make_qr(site_url(request) + path)
    code.save(image, kind="svg", dark="#10231e", light="#fff", border=3, omitsize=True)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")
