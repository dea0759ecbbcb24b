"""The site behind a proxy, and what it tells monitors."""

import logging
import os
import subprocess
import sys

import httpx
import pytest
from django.db import OperationalError, connection

from tests.support.remote import Program
from tests.support.services import wait_for
from tests.support.site import ROOT
from yatzy_site.logs import RedactingFormatter

PUBLIC = {"YATZY_PUBLIC_URL": "https://yatzy.example", "YATZY_TRUSTED_PROXIES": "127.0.0.2"}
FORWARDED = {"Host": "yatzy.example", "X-Forwarded-Proto": "https"}


def client(site, address="127.0.0.1"):
    transport = httpx.HTTPTransport(local_address=address)
    return httpx.Client(base_url=site.url, transport=transport, trust_env=False, timeout=30)


def test_the_deploy_check_is_clean():
    environment = os.environ | PUBLIC | {"DJANGO_SETTINGS_MODULE": "yatzy_site.settings"}
    del environment["DJANGO_ALLOW_ASYNC_UNSAFE"]
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "INFO"]
    done = subprocess.run(command, cwd=ROOT, env=environment, text=True, capture_output=True)
    assert done.returncode == 0, done.stderr


def test_only_the_proxy_is_believed(start_site):
    site = start_site(**PUBLIC, YATZY_RATE_LIMIT_FACTOR="0.005")
    proxy, stranger = client(site, "127.0.0.2"), client(site)
    assert stranger.get("/", headers=FORWARDED).headers["Location"] == "https://yatzy.example/"
    assert "if 127.0.0.1 is your proxy, add it to YATZY_TRUSTED_PROXIES" in site.log
    assert stranger.get("/healthz", headers={"Host": "balancer"}).text == "ok"
    home = proxy.get("/", headers=FORWARDED | {"X-Forwarded-Host": "other.example"})
    assert (home.status_code, "Strict-Transport-Security" in home.headers) == (200, True)
    assert [cookie.secure for cookie in home.cookies.jar] == [True, True]

    token = home.cookies["csrftoken"]
    headers = FORWARDED | {"Origin": "https://yatzy.example", "Cookie": f"csrftoken={token}"}
    fields = {"mode": "solo", "rules": "maxi", "csrfmiddlewaretoken": token}

    def start_from(forwarded_for):
        sent = headers | {"X-Forwarded-For": forwarded_for}
        return proxy.post("/games/new/", data=fields, headers=sent).status_code

    # One game a minute for each address. What a client put in the header itself comes first.
    assert [start_from(f"127.0.1.{number}") for number in range(3)] == [302] * 3
    assert 429 in [start_from(f"127.0.2.{number}, 127.0.1.9") for number in range(3)]


@pytest.mark.postgres_too
def test_readiness_and_metrics(start_site):
    site = start_site(YATZY_METRICS_TOKEN="token")
    monitor, ada = client(site), Program(site)
    parts = wait_for(lambda: (answer := monitor.get("/readyz")).is_success and answer, 60).json()
    redis = ["redis"] * ("REDIS_URL" in os.environ)
    assert set(parts) == {"database", "disk", "worker", "beat", *redis}

    game = ada.start("solo")
    ada.move(game, "roll")
    for wrong in ({}, {"Authorization": "Bearer other"}):
        assert monitor.get("/metrics", headers=wrong).status_code == 404
    with ada.socket(game):
        metrics = monitor.get("/metrics", headers={"Authorization": "Bearer token"}).text
    assert 'route="games/<game:game_id>/roll/",status="302"} 1.0' in metrics
    assert "yatzy_sockets 1.0" in metrics
    assert game not in metrics


def test_a_site_whose_worker_has_never_been_seen_is_not_ready(client, db):
    response = client.get("/readyz")
    assert (response.status_code, response.json()["worker"]) == (503, False)
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


def test_the_log_keeps_the_game_id_and_drops_secrets(ada):
    game = ada.start()
    text = f"Failing row contains ({game.pk}, {game.secret}) at redis://:hunter2@redis/0"
    line = RedactingFormatter().format(logging.makeLogRecord({"msg": text}))
    assert line == f"Failing row contains ({game.pk}, [redacted]) at redis://:[redacted]@redis/0"


@pytest.mark.parametrize("path", ["/", "/api/v1/games/aaaaaaaaaaaaaaaa/"])
def test_without_the_database_players_are_told_to_try_again(ada, path):
    def fail(*query):
        raise OperationalError("the database is restarting")

    with connection.execute_wrapper(fail):
        response = ada.client.get(path)
    assert (response.status_code, "try again" in response.text) == (503, True)
