"""A served site whose Redis or PostgreSQL stops answering, or whose disk is full."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest
from django.db import connection
from redis import Redis as Client

from benchmarks.rig.cluster import Cluster
from tests.support.remote import Program, version_of
from tests.support.services import wait_for
from yatzy_site import disk

PROMISED_SECONDS = 5


@contextmanager
def one_web_process(*, production):
    cluster = Cluster(production=production)
    del cluster.environment["DJANGO_ALLOW_ASYNC_UNSAFE"]
    cluster.celery, cluster.webs = [], cluster.webs[:1]
    with cluster:
        yield cluster


def player_at(cluster):
    return Program(SimpleNamespace(url=cluster.urls[0], port=cluster.ports[0]))


@pytest.fixture(scope="module")
def production():
    with one_web_process(production=True) as cluster:
        yield cluster


@pytest.fixture
def player(production):
    def is_whole():
        parts = httpx.get(f"{production.urls[0]}/readyz", trust_env=False).json()
        return parts["database"] and parts["redis"]

    wait_for(is_whole)
    player = player_at(production)
    player.http.timeout = PROMISED_SECONDS
    return player


@pytest.mark.postgres_only
def test_polls_open_no_new_connection_to_redis(production, player):
    game = player.start("online", pace="fast")
    with Client.from_url(production.stores[1].url) as redis:
        before = redis.info()
        for _ in range(30):
            assert player.http.get(f"{game}table/").is_success
        after = redis.info()
    assert after["total_commands_processed"] - before["total_commands_processed"] > 30
    assert after["total_connections_received"] - before["total_connections_received"] < 5


@pytest.mark.postgres_only
def test_play_goes_on_while_redis_is_frozen(production, player):
    game = player.start("bots")
    with production.stores[1].frozen():
        player.move(game, "roll", once="first")
        player.move(game, "score", box="chance", once="second")  # Queues the bot's step.
        assert player.http.get("/").is_success
        assert player.http.get("/readyz").json()["redis"] is False
    assert [move["type"] for move in player.record(game)["moves"]] == ["roll", "score"]


@pytest.mark.postgres_only
def test_a_quiet_socket_outlasts_the_timeout_and_a_frozen_redis(production, player):
    game = player.start("solo")
    with player.socket(game) as socket:
        first = version_of(socket.recv(timeout=30))
        with production.stores[1].frozen():
            assert player.http.get("/readyz").json()["redis"] is False
        wait_for(lambda: player.http.get("/readyz").json()["redis"])
        player.move(game, "roll")
        assert version_of(socket.recv(timeout=30)) == first + 1


@contextmanager
def stopped(service):
    service.stop()
    try:
        yield
    finally:
        service.start()


@pytest.mark.postgres_only
@pytest.mark.parametrize("fault", [lambda server: server.frozen(), stopped], ids=["frozen", "off"])
def test_every_page_soon_hears_that_postgresql_is_away(production, player, fault):
    game = player.start("solo")

    def poll(_):
        answer = player.http.get(f"{game}table/", headers={"HX-Request": "true"})
        return answer.status_code, "try again" in answer.text

    with fault(production.stores[0]), ThreadPoolExecutor(80) as pages:
        assert set(pages.map(poll, range(80))) == {(503, True)}
        assert player.http.get("/readyz").json()["database"] is False
    wait_for(lambda: player.http.get(game).is_success)
    player.move(game, "roll")


def test_a_full_disk_is_named_and_loses_nothing():
    with one_web_process(production=False) as cluster:
        player = player_at(cluster)
        game = player.start("solo")
        player.move(game, "roll")
        before = player.record(game)
        with cluster.webs[0].on_a_full_disk():
            assert player.http.get("/readyz").json()["disk"] is False
            refused = player.post(f"{game}score/", version=before["version"], box="chance")
            assert (refused.status_code, "no room" in refused.text) == (503, True)
            assert player.http.get("/readyz").json()["database"] is False
            assert player.record(game) == before
        player.move(game, "score", box="chance")
        wait_for(lambda: player.http.get("/readyz").json()["disk"])


@pytest.mark.postgres_only
def test_postgresql_is_tried_until_it_has_room_again(ada, transactional_db, monkeypatch):
    """Its disk is not the site's, so only its refusal can tell."""
    has_room, try_writing = threading.Event(), disk.DATABASE_ROOM._probe
    monkeypatch.setattr(disk.DATABASE_ROOM, "_probe", lambda: has_room.wait(30) and try_writing())

    def refuse(execute, *query):
        return execute("DO $$ BEGIN RAISE disk_full; END $$", None, *query[2:])

    with connection.execute_wrapper(refuse):
        refused = ada.client.get("/api/v1/games/aaaaaaaaaaaaaaaa/")
    assert (refused.status_code, "no room" in refused.text) == (503, True)
    assert ada.client.get("/readyz").json()["disk"] is False
    has_room.set()
    wait_for(lambda: ada.client.get("/readyz").json()["disk"])
