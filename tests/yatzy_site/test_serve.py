"""`manage.py serve`, as an operator meets it."""

import os
import re
import signal
import socket
import subprocess
import sys

import pytest

from tests.support.remote import Program
from tests.support.services import wait_for
from tests.support.site import ROOT
from yatzy.replay import replay
from yatzy_site import listening


@pytest.mark.postgres_too
def test_killed_during_a_bots_turn_it_finishes_that_turn_after_a_restart(start_site):
    site = start_site(YATZY_BOT_STEP_SECONDS="1")
    ada = Program(site)
    game = ada.start("bots", players=3)
    ada.move(game, "roll")
    ada.move(game, "score", box="chance")
    before = wait_for(lambda: (record := ada.record(game))["dice"] and record)
    site.kill()
    assert before["to_move"] != 0

    site.start()
    after = wait_for(lambda: (record := ada.record(game))["to_move"] == 0 and record, seconds=60)
    assert after["moves"][: len(before["moves"])] == before["moves"]
    assert [seat.sheet.turns_played for seat in replay(after).seats] == [1, 1, 1]
    ada.move(game, "roll")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_it_stops_cleanly_with_a_socket_open(start_site, stop):
    site = start_site()
    ada = Program(site)
    with ada.socket(ada.start("online")) as table:
        table.recv(timeout=30)
        site.processes[0].send_signal(stop)
        assert site.processes[0].wait(timeout=30) == 0


def test_with_no_settings_it_makes_what_it_needs(start_site, tmp_path):
    data = tmp_path / "new" / "data"
    site = start_site(YATZY_DATA_DIR=str(data), DATABASE_URL="", REDIS_URL="")
    ada = Program(site)
    assert ada.record(ada.start("solo"))["status"] == "playing"
    assert (data / "yatzy.db").exists()
    assert (data / "secret_key").stat().st_mode & 0o077 == 0
    assert "manage.py createsuperuser" in site.log

    missing = ada.http.get("/nothing/")
    assert (missing.status_code, "part of the pond" in missing.text) == (404, True)
    assert ada.http.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
    style = ada.http.get(re.search(r'href="(/static/css/base[^"]+)"', missing.text)[1])
    assert style.headers["Content-Encoding"] == "gzip"
    assert "immutable" in style.headers["Cache-Control"]


def refused(*arguments, **variables):
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "yatzy_site.settings", **variables}
    command = [sys.executable, *arguments]
    done = subprocess.run(
        command, cwd=ROOT, env=environment, text=True, capture_output=True, timeout=90
    )
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    return done.stderr


def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Try another" in refused("manage.py", "serve", "--port", str(taken.getsockname()[1]))


@pytest.mark.parametrize("command", ["manage.py serve", "-m celery -A yatzy_site worker"])
def test_a_wrong_setting_stops_the_start_with_a_hint(command):
    said = refused(*command.split(), DATABASE_URL="postgres://ada:hunter2/pond")
    assert said.startswith("A setting is wrong: DATABASE_URL must")
    assert "hunter2" not in said


def test_without_redis_a_data_folder_has_one_server_at_a_time(start_site):
    site = start_site(REDIS_URL="")
    said = refused("manage.py", "serve", "--port", "0", REDIS_URL="", YATZY_SIGNUP_OPEN="no")
    assert "Another server is already using" in said
    assert "Did you mean YATZY_SIGNUPS_OPEN?" in said
    site.kill()
    site.start()


def test_on_every_interface_it_takes_both_ipv6_and_ipv4():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("This machine has no IPv6")
    names = listening.names_of("::")
    assert {"127.0.0.1", "[::1]"} <= set(names)
    assert "[::1]" not in listening.names_of("0.0.0.0")
    ipv6, ipv4 = listening.listen("::", 0)
    with ipv6, ipv4:
        for listener, address in ((ipv6, "::1"), (ipv4, "127.0.0.1")):
            with socket.create_connection((address, ipv6.getsockname()[1]), timeout=5):
                connection, peer = listener.accept()
                connection.close()
            assert peer[0] == address


def test_a_served_site_forbids_a_query_on_its_event_loop(site):
    query = """import asyncio, games.models
async def count(games=games): games.models.Game.objects.count()
asyncio.run(count())"""
    command = [sys.executable, "manage.py", "shell", "--no-imports", "--command", query]
    done = subprocess.run(command, cwd=ROOT, env=site.environment, text=True, capture_output=True)
    assert "SynchronousOnlyOperation" in done.stderr
