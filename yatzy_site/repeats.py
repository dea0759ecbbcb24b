"""A form that is sent twice is done once, and the second gets the first's answer.

Every form has a random `once` field (see `templatetags/once.py` and `static/js/once.js`). A request
is a repeat if it equals, field for field, the last one that its browser sent to that address.
"""

import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus

from django.conf import settings
from django.core.cache import caches
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.crypto import salted_hmac

FIELD = "once"
REMEMBERED_SECONDS = 600
DOUBLE_TAP_SECONDS = 3
SERVER_WAITS = "yatzy.server_waits"
"""In the environment of a server that asks again after `TOO_EARLY`, so that no thread waits."""
TOO_EARLY = HTTPStatus.TOO_EARLY
# A first request that died with its process holds up its repeat for no longer than this.
_LONGEST_WAIT_SECONDS = 15
_WAITING_STEP_SECONDS = 0.03


@dataclass(slots=True)
class _Sending:
    fingerprint: str
    earlier_answer: HttpResponse | None = None


class RepeatedFormMiddleware:
    """Stands outside the session and CSRF middleware, whose cookies are part of an answer."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        self.answers = caches.create_connection("answers")

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        sending: _Sending | None = vars(request).get("sending")
        if sending is None:
            return response
        try:
            if sending.earlier_answer:
                return sending.earlier_answer
            self._remember(request, sending.fingerprint, response)
            return response
        finally:
            self.answers.delete(f"running:{sending.fingerprint}")

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        """Runs before the CSRF check, which a repeat would fail once the first has signed in."""
        browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        if request.method != "POST" or not browser or not request.POST.get(FIELD):
            return None
        sending = _Sending(_fingerprint(request))
        while not self.answers.add(f"running:{sending.fingerprint}", True, _LONGEST_WAIT_SECONDS):
            if request.META.get(SERVER_WAITS):
                return HttpResponse(status=TOO_EARLY)
            time.sleep(_WAITING_STEP_SECONDS)
        vars(request)["sending"] = sending
        fingerprint, answer = self.answers.get(_key(browser, request), ("", None))
        if fingerprint != sending.fingerprint:
            return None
        sending.earlier_answer = answer
        # The inner middleware gets a stand-in, or it would set its cookies over the answer's.
        return HttpResponse()

    def _remember(self, request: HttpRequest, fingerprint: str, response: HttpResponseBase) -> None:
        if response.streaming or response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
            return
        browsers = {request.COOKIES[settings.CSRF_COOKIE_NAME]}
        # Signing in changes this cookie, and a repeat may come with either.
        if changed := response.cookies.get(settings.CSRF_COOKIE_NAME):
            browsers.add(changed.value)
        seconds = REMEMBERED_SECONDS if _was_done(request, response) else DOUBLE_TAP_SECONDS
        for browser in browsers:
            self.answers.set(_key(browser, request), (fingerprint, response), seconds)


def _was_done(request: HttpRequest, response: HttpResponseBase) -> bool:
    """Anything else is a refusal or a question, which a later try deserves to meet afresh."""
    if request.headers.get("HX-Request"):
        return response.status_code < HTTPStatus.BAD_REQUEST
    return response.has_header("Location")


def _fingerprint(request: HttpRequest) -> str:
    files = [
        (name, [_digest_of(file) for file in uploads]) for name, uploads in request.FILES.lists()
    ]
    sent = (request.get_full_path(), request.headers.get("HX-Request"), [*request.POST.lists()])
    # Keyed, because the fields may hold a password.
    return salted_hmac(__name__, ascii((sent, files)), algorithm="sha256").hexdigest()


def _digest_of(file: UploadedFile) -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()


def _key(browser: str, request: HttpRequest) -> str:
    return "answer:" + hashlib.sha256(ascii((browser, request.path)).encode()).hexdigest()
