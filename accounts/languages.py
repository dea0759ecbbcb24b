"""Which language someone reads."""

from contextlib import AbstractContextManager

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header

from accounts.models import User

# Browsers also ask for Norwegian in general, and whoever reads Nynorsk reads Bokmål.
_STAND_INS = {"no": "nb", "nn": "nb"}

language_chosen = Signal()
"""Sent with the `request` and the `language`."""


def is_offered(language: str) -> bool:
    return any(language == code for code, _name in settings.LANGUAGES)


def language_of(request: HttpRequest, user: User | AnonymousUser) -> str:
    """The account's, or else the one chosen in this browser, or else the browser's own."""
    accepted = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    asked_for = (tag.partition("-")[0] for tag, weight in accepted if weight > 0)
    wishes = (
        user.language if user.is_authenticated else "",
        request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, ""),
        *(_STAND_INS.get(language, language) for language in asked_for),
    )
    return next(filter(is_offered, wishes), settings.LANGUAGE_CODE)


def in_language_of(user: User) -> AbstractContextManager[None]:
    """For writing to a member, whoever or whatever asked for the letter."""
    return translation.override(user.language or settings.LANGUAGE_CODE)
