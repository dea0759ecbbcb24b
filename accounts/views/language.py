from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from accounts import services
from accounts.languages import is_offered

_MAX_ADDRESS_LENGTH = 2000


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if not is_offered(language):
        raise BadRequest("No such language")
    if request.user.is_authenticated:
        services.set_language(request.user, language)
    came_from = request.POST.get("next", "")[:_MAX_ADDRESS_LENGTH]
    is_ours = came_from.startswith("/") and url_has_allowed_host_and_scheme(came_from, None)
    response = redirect(came_from if is_ours else "home")
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response
