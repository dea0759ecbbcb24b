"""For balancers and monitors."""

from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse

from core.availability import REDIS, redis_client
from core.liveness import Process, is_recent, last_seen
from core.requests import View
from yatzy_site import disk
from yatzy_site.outages import OUTAGES
from yatzy_site.raw_requests import Application, Message, Receive, Send, respond

_NO_STORE = {"Cache-Control": "no-store"}


def with_healthz(application: Application) -> Application:
    """Answers from the event loop, however busy the threads are."""

    async def route(scope: Message, receive: Receive, send: Send) -> None:
        if scope["path"] == "/healthz":
            await respond(send, _alive())
        else:
            await application(scope, receive, send)

    return route


def _alive() -> HttpResponse:
    return HttpResponse("ok", content_type="text/plain", headers=_NO_STORE)


def answer_probes(get_response: View) -> View:
    """The first middleware: probes come by address and plain HTTP, which pages would refuse."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/healthz":  # Under another server, such as `runserver`.
            return _alive()
        if request.path == "/readyz":
            parts = working_parts()
            status = HTTPStatus.OK if all(parts.values()) else HTTPStatus.SERVICE_UNAVAILABLE
            return JsonResponse(parts, status=status, headers=_NO_STORE)
        return get_response(request)

    return middleware


def working_parts() -> dict[str, bool]:
    database_has_room = not disk.DATABASE_ROOM.is_away
    parts = {"database": False, "worker": False, "beat": False}
    parts["disk"] = database_has_room and disk.data_folder_has_room()
    if settings.REDIS_URL:
        parts["redis"] = _redis_answers()
    try:
        worker, beat = is_recent(last_seen(Process.WORKER)), is_recent(last_seen(Process.BEAT))
    except OUTAGES:
        return parts
    return parts | {"database": database_has_room, "worker": worker, "beat": beat}


def _redis_answers() -> bool:
    try:
        return not REDIS.is_away and bool(redis_client(settings.REDIS_URL).ping())
    except OUTAGES as error:
        REDIS.lost(error)
        return False
