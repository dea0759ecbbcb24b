"""Prometheus metrics, for whoever has the token. Counters are those of the process that answers."""

import time
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, Counter, Gauge, Histogram, generate_latest

from core.requests import View
from games.selectors import overdue_games
from yatzy_site.health import working_parts
from yatzy_site.lanes import LANES

REQUESTS = Counter("yatzy_requests", "Answers given", ["route", "status"])
SECONDS = Histogram("yatzy_request_seconds", "Time taken to answer")
REFUSED = Counter("yatzy_refused", "Requests that got a 503 instead of a thread", ["lane"])
IN_LANE = Gauge("yatzy_lane_requests", "Requests that are running or queued", ["lane"])
SOCKETS = Gauge("yatzy_sockets", "Open WebSockets")
UP = Gauge("yatzy_up", "1 while this part of the site works", ["part"])
OVERDUE = Gauge("yatzy_overdue_games", "Games that have waited over 10 seconds for a worker")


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
    for lane in LANES:
        IN_LANE.labels(lane.name).set(lane.jobs)
    if parts["database"]:
        OVERDUE.set(overdue_games().count())
    return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST)
