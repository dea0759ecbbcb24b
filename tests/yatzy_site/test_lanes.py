"""Whatever else the site is asked for, a move has a thread. These drive the ASGI application."""

import asyncio
import threading
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import partial, wraps
from urllib.parse import urlencode

import httpx
import pytest
from django.contrib.auth.hashers import get_hasher
from django.core.cache import caches
from django.core.signals import request_finished
from django.db import connection
from django.test import Client
from django.urls import resolve
from django.utils import timezone

from accounts.models import User
from core import liveness
from games.models import Game
from games.services import heartbeat
from pages.personal_data import downloads
from tests.games.support import online_game, run_task, seconds_left
from tests.support.loops import run_in_own_loop
from tests.support.people import Person
from tests.support.site import ROOT
from tests.support.tables import stored
from yatzy_site import gateway, lanes, lifespan, repeats

pytestmark = pytest.mark.filterwarnings("ignore:No directory at")
commits = pytest.mark.django_db(transaction=True)
PATIENCE_SECONDS = 30
GAME = "/games/abcdefghijklmnop/"
EVERYTHING = "/accounts/download/everything.json"
TOKEN = "t" * 32


def in_loop(test):
    @wraps(test)
    def run(*args, **kwargs):
        run_in_own_loop(asyncio.wait_for(test(*args, **kwargs), PATIENCE_SECONDS))

    return run


class Call:
    """One request, whose client can stop reading or leave. With fields it is a POST."""

    def __init__(
        self, path, person=None, fields=None, *, reads=True, host="localhost", address="", **headers
    ):
        from yatzy_site.asgi import application

        cookies = {name: jar.value for name, jar in person.client.cookies.items()} if person else {}
        headers = {name.replace("_", "-"): value for name, value in headers.items()} | {
            "host": host,
            "cookie": "; ".join(map("=".join, (cookies | {"csrftoken": TOKEN}).items())),
            "x-csrftoken": TOKEN,
            "content-type": "application/x-www-form-urlencoded",
        }
        scope = {
            "type": "http",
            "http_version": "1.1",
            "method": "GET" if fields is None else "POST",
            "path": path,
            "client": (address, 1),
            "query_string": b"",
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
        }
        self.sent, self.reads, self.told = [], reads, asyncio.Queue()
        self.told.put_nowait({"type": "http.request", "body": urlencode(fields or {}).encode()})
        self.task = asyncio.create_task(application(scope, self.told.get, self._send))

    async def _send(self, message):
        self.sent.append(message)
        await until(lambda: self.reads or "status" in message)

    def leave(self):
        self.told.put_nowait({"type": "http.disconnect"})
        self.reads = True

    async def answer(self):
        await self.task
        start, *pieces = self.sent
        body = b"".join(piece.get("body", b"") for piece in pieces)
        return httpx.Response(start["status"], headers=start["headers"], content=body)


async def until(condition):
    while not condition():
        await asyncio.sleep(0.005)


@asynccontextmanager
async def every_thread_busy(*blocked):
    freed, running = threading.Event(), []

    def block():
        running.append(True)
        freed.wait()

    jobs = [asyncio.create_task(lane.go_on(block)) for lane in blocked for _ in range(lane.threads)]
    try:
        # Or a burst could overtake them, as the newest goes first.
        await until(lambda: len(running) == len(jobs))
        yield
    finally:
        freed.set()
        await asyncio.gather(*jobs)


def roll(person, game, **fields):
    return Call(f"/games/{game.id}/roll/", person, {"version": game.version, **fields})


@pytest.mark.parametrize(
    ("lane", "method", "paths"),
    [
        ("moves", "POST", [f"{GAME}{move}/" for move in ("roll", "score", "take-back", "go-on")]),
        ("polls", "GET", [f"{GAME}table/", f"/api/v1{GAME}", "/api/v1/solving/"]),
        ("mail", "POST", ["/accounts/email/", "/accounts/password/reset/"]),
        ("pages", "GET", ["/", GAME, "/accounts/signup/", "/admin/"]),
        ("pages", "POST", ["/games/new/", "/accounts/logout/", "/daily/2026-01-01/play/"]),
        ("passwords", "POST", ["/accounts/signup/", "/accounts/login/", "/accounts/delete/"]),
        ("passwords", "POST", ["/accounts/password/change/", "/accounts/password/reset/key/1-a/"]),
        ("passwords", "POST", ["/accounts/reauthenticate/", "/accounts/confirm-email/a/"]),
        ("passwords", "POST", ["/admin/login/", "/admin/accounts/user/1/password/"]),
        ("reviews", "GET", [f"{GAME}review/", f"{GAME}review/frame/", f"/api/v1{GAME}review/"]),
        ("heavy", "GET", ["/calculator/", "/api/v1/advice/", "/leaderboards/", "/players/ada/"]),
        ("heavy", "GET", [f"{GAME}check/", "/me/", "/book/", "/admin/games/game/"]),
        ("heavy", "GET", ["/daily/", "/daily/2026-01-01/"]),
        ("downloads", "GET", [EVERYTHING, "/accounts/download/games.csv"]),
    ],
)
def test_each_route_has_its_lane(lane, method, paths):
    for path in paths:
        resolve(path)
    assert {lanes.lane_for(method, path).name for path in paths} == {lane}


def test_the_docs_give_each_lanes_bounds():
    page = (ROOT / "docs/limits.md").read_text()
    for lane in lanes.LANES:
        [row] = [line for line in page.splitlines() if line.startswith(f"| `{lane.name}` |")]
        assert row.endswith(f"| {lane.threads} | {lane.queue:,} | {lane.seconds} s |")


@commits
@in_loop
async def test_a_move_is_made_while_every_other_thread_is_busy(ada):
    game = ada.start()
    async with every_thread_busy(*set(lanes.LANES) - {lanes.MOVES}):
        assert (await roll(ada, game).answer()).status_code == 302
        async with every_thread_busy(lanes.MOVES):
            assert (await Call("/healthz").answer()).text == "ok"
    assert stored(game).version == 1


@pytest.mark.parametrize("bound", ["queue", "seconds"])
@in_loop
async def test_too_long_a_queue_is_a_503_that_the_caller_can_read(monkeypatch, bound):
    monkeypatch.setattr(lanes.HEAVY, bound, 0)
    async with every_thread_busy(lanes.HEAVY):
        page = await Call("/calculator/", accept_language="sv").answer()
        line = await Call("/calculator/", hx_request="true").answer()
        data = await Call("/api/v1/advice/").answer()
    assert {(a.status_code, a.headers["Retry-After"]) for a in (page, line, data)} == {(503, "2")}
    assert line.text.startswith("The site is busy")
    assert data.json() == {"error": line.text}
    assert ('<html lang="sv"' in page.text, line.text in page.text) == (True, False)


@pytest.mark.parametrize(
    ("count", "seconds", "order"),
    [(8, 60, [*range(8)]), (10, 60, [9, 8, *range(8)]), (10, 0, [*range(10)])],
)
@in_loop
async def test_the_newest_goes_first_only_in_a_fresh_burst(monkeypatch, count, seconds, order):
    monkeypatch.setattr(lanes, "_BURST_SECONDS", seconds)
    lane, done = lanes.Lane("one", threads=1, queue=10, seconds=60), []
    async with every_thread_busy(lane):
        await until(lambda: not lane._waiting)
        started = [asyncio.create_task(lane.go_on(partial(done.append, n))) for n in range(count)]
        await asyncio.sleep(0)
    await asyncio.gather(*started)
    assert done == order


@in_loop
async def test_a_queue_that_stays_long_is_served_in_order_until_it_is_short(monkeypatch):
    monkeypatch.setattr(lanes, "_BURST_SECONDS", 0)
    lane, done = lanes.Lane("one", threads=1, queue=20, seconds=60), []

    def note(number):
        lanes._BURST_SECONDS = 60  # Only the first has waited too long.
        done.append(number)

    for order in ([*range(12)], [11, 10, 9, 8, *range(8)]):
        async with every_thread_busy(lane):
            await until(lambda: not lane._waiting)
            started = [asyncio.create_task(lane.go_on(partial(note, n))) for n in range(12)]
            await asyncio.sleep(0)
        await asyncio.gather(*started)
        assert done[-12:] == order


@in_loop
async def test_a_job_that_fails_fails_its_request_and_frees_its_place():
    with pytest.raises(ZeroDivisionError):
        await lanes.PAGES.go_on(lambda: 1 / 0)
    assert lanes.PAGES.jobs == 0


@in_loop
async def test_heavy_work_waits_for_the_moves_in_hand(monkeypatch):
    monkeypatch.setattr(lanes, "_GIVE_WAY_SECONDS", PATIENCE_SECONDS)
    async with every_thread_busy(lanes.MOVES):
        heavy = asyncio.create_task(lanes.HEAVY.go_on(lambda: lanes.MOVES.jobs))
        await asyncio.sleep(0.05)
    assert await heavy == 0


@commits
@in_loop
async def test_a_queued_request_is_dropped_when_its_client_goes(ada):
    start = {"mode": "solo", "rules": "classic"}
    async with every_thread_busy(lanes.PAGES):
        leaving, staying = (Call("/games/new/", ada, start) for _ in range(2))
        leaving.leave()
        await leaving.task
    assert (leaving.sent, (await staying.answer()).status_code) == ([], 302)
    assert Game.objects.count() == 1


@commits
@pytest.mark.parametrize("path", [EVERYTHING, "/accounts/download/games.csv"])
@in_loop
async def test_a_download_is_made_as_it_is_read_and_no_further(monkeypatch, path):
    asa, read, games_of = Person("Åsa"), [], downloads._games_of
    games = [asa.start() for _ in range(5)]
    monkeypatch.setattr(gateway, "_PIECE_SECONDS", -1)
    monkeypatch.setattr(
        downloads, "_games_of", lambda player: (read.append(1) or game for game in games_of(player))
    )
    leaving, slow = (Call(path, asa, reads=False) for _ in range(2))
    await until(lambda: len(leaving.sent) == len(slow.sent) == 2)
    # The lane has one thread, so the downloads that nobody reads must have let go of it.
    whole = (await Call(path, asa).answer()).text
    leaving.leave()
    await leaving.task
    assert len(read) == 5
    slow.reads = True
    for text in (whole, (await slow.answer()).text):
        assert all(game.id in text for game in games)


@commits
@pytest.mark.parametrize("path", ["/accounts/signup/", "/admin/accounts/user/add/"])
def test_a_new_member_holds_no_lock_while_their_password_is_hashed(monkeypatch, path):
    client = Person("Eve", is_staff=True, is_superuser=True).client if "admin" in path else Client()
    hasher, in_transaction = get_hasher(), []
    encode = hasher.encode

    def noting(*args):
        in_transaction.append(connection.in_atomic_block)
        return encode(*args)

    monkeypatch.setattr(hasher, "encode", noting)
    password = "five dice in a cup"
    fields = {"username": "Åsa", "password1": password, "password2": password}
    assert client.post(path, fields).status_code == 302
    assert in_transaction == [False]
    assert User.objects.get(username="Åsa").check_password(password)


@commits
@in_loop
async def test_repeats_that_wait_for_their_first_hold_no_thread(ada, bo, monkeypatch):
    game, other = ada.start(), bo.start()
    monkeypatch.setattr(repeats, "_fingerprint", lambda request: "same")
    caches["answers"].add("running:same", True)
    waiting = [roll(ada, game, once="a") for _ in range(lanes.MOVES.threads + 1)]
    assert (await roll(bo, other).answer()).status_code == 302
    assert stored(game).version == 0
    caches["answers"].delete("running:same")
    assert {(await call.answer()).status_code for call in waiting} == {302}
    assert stored(game).version == 1


@commits
@in_loop
async def test_a_thread_keeps_its_cache_connection_but_not_its_language():
    used = []

    def note(**signal):
        used.append(caches["default"])

    request_finished.connect(note)
    for _ in range(2):
        await Call("/accounts/download/games.csv", accept_language="sv").answer()
    assert used[0] is used[1]
    # Refused before any middleware has chosen a language.
    refused = await Call("/accounts/download/games.csv", host="elsewhere").answer()
    assert (refused.status_code, '<html lang="en"' in refused.text) == (400, True)


@commits
@pytest.mark.parametrize("is_refused", [False, True])
@in_loop
async def test_a_move_that_waits_does_not_lose_to_the_clock(
    ada, bo, time_machine, monkeypatch, is_refused
):
    time_machine.move_to(timezone.now(), tick=False)
    game, first, _ = online_game(ada, bo)
    time_machine.shift(58)
    liveness.note(liveness.Process.WEB)
    await lifespan._beat()
    async with every_thread_busy(lanes.MOVES):
        monkeypatch.setattr(lanes.MOVES, "queue", 0 if is_refused else 1)
        for _ in range(5):
            if is_refused or lanes.MOVES.jobs == lanes.MOVES.threads:
                call = roll(first, game)
                await asyncio.sleep(0.01)
            time_machine.shift(1)
            await lifespan._beat()
        assert run_task(game).version == game.version
    assert (await call.answer()).status_code == (503 if is_refused else 302)
    await lifespan._beat()
    assert not run_task(game).state.turn.timed_out
    assert seconds_left(game) == (2 if is_refused else 60)


@pytest.mark.parametrize(("waited", "stands_still"), [(0, False), (2, True)])
@in_loop
async def test_hanging_up_stops_the_clocks_only_after_a_wait(time_machine, waited, stands_still):
    time_machine.move_to(timezone.now(), tick=False)
    lanes.MOVES.served_until()
    before = lanes.MOVES.served_until()
    async with every_thread_busy(lanes.MOVES):
        call = Call(f"{GAME}roll/", fields={})
        await until(lambda: lanes.MOVES.jobs > lanes.MOVES.threads)
        time_machine.shift(waited)
        call.leave()
        await call.task
    time_machine.shift(1)
    assert lanes.MOVES.served_until() == (before if stands_still else timezone.now())


@commits
@in_loop
async def test_one_address_can_neither_fill_a_queue_nor_stop_the_clocks(
    ada, monkeypatch, settings, time_machine
):
    settings.RATE_LIMIT_FACTOR = 1
    time_machine.move_to(timezone.now(), tick=False)
    game = ada.start()
    monkeypatch.setattr(lanes.MOVES, "queue", 4 * lanes.MOVES.threads)
    share = 3 * lanes.MOVES.threads
    lanes.MOVES.served_until()
    async with every_thread_busy(lanes.MOVES):
        many = [Call(f"{GAME}roll/", fields={}, address=f"2001:db8::{n}") for n in range(share * 2)]
        await until(lambda: sum(call.task.done() for call in many) >= share)
        other = roll(ada, game)
        await until(lambda: other.task.done() or lanes.MOVES.jobs > lanes.MOVES.threads + share)
    assert (await other.answer()).status_code == 302
    assert (
        sorted([(await call.answer()).status_code for call in many])
        == [404] * share + [503] * share
    )
    time_machine.shift(1)
    assert lanes.MOVES.served_until() == timezone.now()


def test_the_slowest_web_process_sets_the_heartbeat_until_it_falls_silent(
    monkeypatch, time_machine
):
    time_machine.move_to(now := timezone.now(), tick=False)
    behind = now - timedelta(seconds=2)
    heartbeat.served_by_all(behind)
    monkeypatch.setattr(heartbeat, "_THIS_PROCESS", "another")
    assert heartbeat.served_by_all(now) == behind
    time_machine.shift(4)
    assert heartbeat.served_by_all(now) == now


def test_a_heartbeat_that_comes_late_gives_no_time_back_twice(ada, bo, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    game, *_ = online_game(ada, bo)
    heartbeat.beat()
    before = timezone.now()
    time_machine.shift(10)
    for up_until in (None, before, None):
        heartbeat.beat(up_until)
    assert seconds_left(game) == 60


@commits
@in_loop
async def test_the_heartbeat_goes_on_after_any_failure(monkeypatch, caplog):
    monkeypatch.setattr(heartbeat, "INTERVAL", timedelta(milliseconds=10))
    caches["default"].set(heartbeat._REPORTS, "unreadable")
    beating = asyncio.create_task(lifespan._beat_forever())
    await until(lambda: beating.done() or "The heartbeat failed" in caplog.text)
    caches["default"].delete(heartbeat._REPORTS)
    assert not beating.done()
    await until(heartbeat.last_seen_up)
    beating.cancel()
    await lifespan._beat()  # Waits for one that is under way.


@commits
def test_a_member_that_staff_add_without_a_password_has_none():
    staff, typed = Person("Eve", is_staff=True, is_superuser=True), "five dice in a cup"
    fields = {"username": "Åsa", "password1": typed, "password2": typed, "usable_password": "false"}
    assert staff.client.post("/admin/accounts/user/add/", fields).status_code == 302
    assert not User.objects.get(username="Åsa").has_usable_password()
