"""A link that was pasted from a sentence brings the sentence's punctuation along."""

import unicodedata
from collections.abc import Iterator
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path

from core.requests import View

MOST_STRAY_SIGNS = 12
# Unicode's classes of punctuation, spaces, symbols such as emoji, and unseen marks.
_STRAY_CATEGORIES = ("P", "Z", "S", "Cf")
_EMOJI_SELECTOR = "\ufe0f"
_ENDS_OF_NAMES_AND_KEYS = "_-"


def without_punctuation(link: str) -> str:
    return min(_shortened(link), key=len, default=link)


def forgive_punctuation(get_response: View) -> View:
    """Stands outside CommonMiddleware, so that /players/Jr. first gets its slash and is tried."""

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
    links = _shortened(path.removesuffix("/"))
    return next(filter(is_valid_path, (link + end for link in links for end in ("", "/"))), None)


def _shortened(link: str) -> Iterator[str]:
    for _ in range(MOST_STRAY_SIGNS):
        if not link or not _is_stray(link[-1]):
            return
        link = link[:-1]
        yield link


def _is_stray(sign: str) -> bool:
    is_a_sign = unicodedata.category(sign).startswith(_STRAY_CATEGORIES) or sign == _EMOJI_SELECTOR
    return is_a_sign and sign not in _ENDS_OF_NAMES_AND_KEYS
