"""The book's pages. Each is at its keeper's address, and again under the link that they share."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import visitor_of
from book import selectors, services
from book.forms import NightForm, RenameForm
from book.presenters import night, pages
from book.presenters.reading import Reading
from book.presenters.spreadsheet import HEADER, rows_of
from core import requests
from core.refusals import Refusal
from core.requests import View
from core.spreadsheets import csv_download

# With no-referrer a browser would send no Origin either, and the language form would be refused.
_PRIVATE_HEADERS = {"Referrer-Policy": "strict-origin", "X-Robots-Tag": "noindex, nofollow"}


def _page(show: Callable[..., HttpResponse]) -> View:
    @wraps(show)
    def view(request: HttpRequest, token: str = "", **parts: str) -> HttpResponse:
        if token:
            services.READING.spend(requests.client_address(request))
        keeper = selectors.keeper_behind(token) if token else visitor_of(request).player
        response = show(request, Reading(keeper, token), **parts)
        for name, value in _PRIVATE_HEADERS.items():
            response[name] = value
        return response

    return require_safe(never_cache(view))


@_page
def front(request: HttpRequest, reading: Reading) -> HttpResponse:
    context = pages.front_page(reading, request.GET.get("page"))
    context["csv_url"] = reading.url("book-csv")
    keeper = visitor_of(request).player if reading.is_keeper else None
    if keeper and (link := selectors.link_of(keeper)):
        context["link"] = requests.site_url(request) + link.get_absolute_url()
    return _render(request, reading, "book/front.html", context)


@_page
def spreadsheet(request: HttpRequest, reading: Reading) -> HttpResponse:
    return csv_download(f"yatzy-book-{timezone.localdate()}.csv", HEADER, rows_of(reading.book))


@_page
def night_page(request: HttpRequest, reading: Reading, handle: str) -> HttpResponse:
    if reading.is_keeper and any(handle == night.id for night in reading.book.reopened):
        return redirect("scorepad", handle)
    return show_night(request, reading, handle)


@_page
def person_page(request: HttpRequest, reading: Reading, handle: str) -> HttpResponse:
    return show_person(request, reading, handle)


def show_night(
    request: HttpRequest, reading: Reading, handle: str, refusal: Refusal | None = None
) -> HttpResponse:
    shown = reading.night(handle)
    context = night.night_page(reading, shown)
    context["back"] = reading.night_url(shown)
    context["form"] = NightForm(requests.posted(request), shown)
    return _render(request, reading, "book/night.html", context, refusal)


def show_person(
    request: HttpRequest, reading: Reading, handle: str, refusal: Refusal | None = None
) -> HttpResponse:
    person = reading.book.person(handle)
    context = pages.person_page(reading, person, request.GET.get("page"))
    context["back"] = context["person"].url if refusal else ""
    context["form"] = RenameForm(initial={"name": request.POST.get("name", person.name)})
    return _render(request, reading, "book/person.html", context, refusal)


def _render(
    request: HttpRequest,
    reading: Reading,
    template: str,
    context: dict[str, Any],
    refusal: Refusal | None = None,
) -> HttpResponse:
    context |= {"is_keeper": reading.is_keeper, "book_url": reading.url(), "problem": refusal}
    return render(request, template, context, status=refusal.status if refusal else HTTPStatus.OK)
