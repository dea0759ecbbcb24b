"""Probes for balancers, and Prometheus metrics of the process that answers."""

import time
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, Counter, Gauge, Histogram, generate_latest

from core.liveness import Process, is_recent, last_seen
from core.requests import View
from games.selectors import overdue_games
from yatzy_site.outages import OUTAGES

_NO_STORE = {"Cache-Control": "no-store"}

REQUESTS = Counter("yatzy_requests", "Answers given", ["route", "status"])
SECONDS = Histogram("yatzy_request_seconds", "Time taken to answer")
SOCKETS = Gauge("yatzy_sockets", "Open WebSockets")
UP = Gauge("yatzy_up", "1 while this part of the site works", ["part"])
OVERDUE = Gauge("yatzy_overdue_games", "Games that have waited over 10 seconds for a worker")


def answer_probes(get_response: View) -> View:
    """The first middleware: probes come by address and plain HTTP, which pages would refuse."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/healthz":
            return HttpResponse("ok", content_type="text/plain", headers=_NO_STORE)
        if request.path == "/readyz":
            parts = working_parts()
            status = HTTPStatus.OK if all(parts.values()) else HTTPStatus.SERVICE_UNAVAILABLE
            return JsonResponse(parts, status=status, headers=_NO_STORE)
        return get_response(request)

    return middleware


def working_parts() -> dict[str, bool]:
    parts = {"database": False, "worker": False, "beat": False}
    if settings.REDIS_URL:
        parts["redis"] = _redis_answers()
    try:
        worker, beat = is_recent(last_seen(Process.WORKER)), is_recent(last_seen(Process.BEAT))
    except OUTAGES:
        return parts
    return parts | {"database": True, "worker": worker, "beat": beat}


def _redis_answers() -> bool:
    from redis import Redis  # Only a site with Redis has its client.

    try:
        with Redis.from_url(settings.REDIS_URL, **settings.REDIS_TIMEOUTS) as client:
            return bool(client.ping())
    except OUTAGES:
        return False


def measure_requests(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/metrics" and _has_token(request):
            return _report()
        began = time.perf_counter()
        response = get_response(request)
        SECONDS.observe(time.perf_counter() - began)
        # The pattern and not the path, which would give away game ids.
        route = request.resolver_match.route if request.resolver_match else "other"
        REQUESTS.labels(route, response.status_code).inc()
        return response

    return middleware


def counting_sockets(application: Any) -> Any:
    async def counted(scope: Any, receive: Any, send: Any) -> None:
        with SOCKETS.track_inprogress():
            await application(scope, receive, send)

    return counted


def _has_token(request: HttpRequest) -> bool:
    sent = request.headers.get("Authorization", "")
    token = settings.METRICS_TOKEN
    return bool(token) and constant_time_compare(sent, f"Bearer {token}")


def _report() -> HttpResponse:
    parts = working_parts()
    for part, works in parts.items():
        UP.labels(part).set(works)
    if parts["database"]:
        OVERDUE.set(overdue_games().count())
    return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST)
