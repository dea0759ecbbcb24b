"""A link that was pasted from a sentence brings the sentence's punctuation along."""

import unicodedata
from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path

View = Callable[[HttpRequest], HttpResponse]
# Unicode's classes of punctuation, spaces, unseen marks and symbols, such as emoji.
_STRAY_CATEGORIES = ("P", "Z", "C", "S")


def forgive_punctuation(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_lost = response.status_code == HTTPStatus.NOT_FOUND and request.method in ("GET", "HEAD")
        if is_lost and (meant := _meant_by(request.path)):
            query = request.GET.urlencode()
            return HttpResponseRedirect(escape_uri_path(meant) + (f"?{query}" if query else ""))
        return response

    return middleware


def _meant_by(path: str) -> str | None:
    """Drops as little as will do, since a member's name may itself end in a full stop."""
    link = path.removesuffix("/")
    while link and _is_stray(link[-1]):
        link = link[:-1]
        for address in (link, f"{link}/"):
            if is_valid_path(address):
                return address
    return None


def _is_stray(sign: str) -> bool:
    # A variation selector follows many emoji.
    return unicodedata.category(sign).startswith(_STRAY_CATEGORIES) or sign == "\ufe0f"
