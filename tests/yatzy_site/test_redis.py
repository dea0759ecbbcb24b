"""The cache, the broker and the pushes, each against a Redis of the test's own."""

import asyncio
import os
import subprocess
import sys
from contextvars import Context

import pytest
from django.core.cache import cache
from redis import Redis as Client

from benchmarks.rig.services import Redis
from core import push
from core.availability import REDIS
from tests.support.loops import run_in_own_loop
from tests.support.services import wait_for
from tests.support.site import ROOT

pytestmark = pytest.mark.postgres_only

# Settings are read once, so each address needs a process.
EACH_USE = """
import asyncio, django
django.setup()
from channels.layers import get_channel_layer
from django.core.cache import cache
from yatzy_site.celery import app

for use in (
    cache.clear,
    lambda: app.send_task("daily.answer"),
    lambda: asyncio.run(get_channel_layer().group_send("group", {"type": "news"})),
):
    try:
        use()
        print("worked")
    except Exception as error:
        print(error)
"""


def each_use_of(url, **variables):
    variables |= {"REDIS_URL": url, "DJANGO_SETTINGS_MODULE": "yatzy_site.settings"}
    command, environment = [sys.executable, "-c", EACH_USE], os.environ | variables
    printed = subprocess.check_output(command, cwd=ROOT, env=environment, text=True, timeout=90)
    return printed.splitlines()


@pytest.fixture
def redis(tmp_path, settings):
    server = Redis(tmp_path)
    server.start()
    settings.REDIS_URL = server.url
    settings.CACHES = {"default": settings.CACHES["default"] | {"LOCATION": server.url}}
    layer = settings.CHANNEL_LAYERS["default"]
    host = layer["CONFIG"]["hosts"][0] | {"address": server.url}
    settings.CHANNEL_LAYERS = {"default": layer | {"CONFIG": {"hosts": [host]}}}
    yield server
    server.stop()


def test_requests_share_their_connection(redis):
    with Client.from_url(redis.url) as observer:
        before = observer.info()["total_connections_received"]
        for number in range(20):
            Context().run(lambda number=number: cache.set("key", number))
        assert cache.get("key") == 19
        assert observer.info()["total_connections_received"] - before == 1


def test_no_use_waits_for_ever_for_a_frozen_redis(redis):
    with redis.frozen():
        outcomes = each_use_of(redis.url)
    assert ["Timeout" in outcome for outcome in outcomes] == [True] * 3, outcomes


def test_the_cache_does_without_a_frozen_redis_and_returns_to_it(redis):
    cache.set("where", "in Redis")
    with redis.frozen():
        cache.set("meanwhile", "in this process")
        assert REDIS.is_away
        assert cache.get_many(["where", "meanwhile"]) == {"meanwhile": "in this process"}
    wait_for(lambda: cache.get("where") == "in Redis")


def test_pushes_to_a_frozen_redis_do_not_pile_up(redis):
    async def waiting_pushes(count):
        with push.from_this_loop():
            for _ in range(count):
                push.send("group", {"type": "news"})
        await asyncio.sleep(0.05)
        return asyncio.all_tasks() - {asyncio.current_task()}

    async def push_until_it_is_known():
        # One timeout each would take five minutes.
        await asyncio.wait_for(asyncio.gather(*await waiting_pushes(300)), 60)
        await asyncio.to_thread(wait_for, lambda: REDIS.is_away)
        assert not await waiting_pushes(300)

    with redis.frozen():
        run_in_own_loop(push_until_it_is_known())
    wait_for(lambda: not REDIS.is_away)


def test_every_use_checks_the_certificate(tmp_path):
    certificate = tmp_path / "redis.pem"
    new = ["req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=Redis"]
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-keyout", "-", "-out", "-"]
    made = subprocess.run(["openssl", *new, *names, *files], check=True, capture_output=True)
    certificate.write_bytes(made.stdout)
    server = Redis(tmp_path, certificate)
    server.start()
    try:
        unknown = each_use_of(server.url)
        trusted = each_use_of(f"{server.url}?ssl_ca_certs={certificate}")
        by_another_name = server.url.replace("127.0.0.1", "localhost")
        misnamed = each_use_of(by_another_name, SSL_CERT_FILE=str(certificate))
    finally:
        server.stop()
    assert ["self-signed certificate" in outcome for outcome in unknown] == [True] * 3, unknown
    assert trusted == ["worked"] * 3
    assert ["Hostname mismatch" in outcome for outcome in misnamed] == [True] * 3, misnamed
