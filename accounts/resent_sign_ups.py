"""A browser that missed the answer to its sign-up sends it again, and finds its own name taken."""

import hashlib

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

from accounts.models import User

_RESENT_WITHIN_SECONDS = 600


def remember(request: HttpRequest, user: User) -> None:
    if settings.CSRF_COOKIE_NAME in request.COOKIES:
        cache.set(_key(request), user.pk, _RESENT_WITHIN_SECONDS)


def member_made_earlier(request: HttpRequest) -> User | None:
    member_id = cache.get(_key(request))
    user = User.objects.filter(pk=member_id).first() if member_id else None
    if user is None or user.check_password(request.POST.get("password1", "")):
        return user
    # Or this would be a way to guess the password without limit.
    cache.delete(_key(request))
    return None


def _key(request: HttpRequest) -> str:
    """Signing in replaces the CSRF cookie, so a browser that got the answer has another key."""
    sending = f"{request.COOKIES.get(settings.CSRF_COOKIE_NAME)} {request.POST.get('username')}"
    return f"signed-up:{hashlib.sha256(sending.encode()).hexdigest()}"
