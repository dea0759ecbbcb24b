"""Requests that are too large, too slow or endless, against a served site."""

import socket
import time
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest

from tests.support.remote import Program

PATIENCE_SECONDS = 30
MORE_THAN_THE_THREADS = 12
POST = b"POST /games/new/ HTTP/1.1\r\nHost: localhost\r\n"
CHUNKED = b"Transfer-Encoding: chunked\r\n\r\n"
CHUNK = b"400\r\n" + b"x" * 1024 + b"\r\n"


def send(site, beginning):
    connection = socket.create_connection(("127.0.0.1", site.port), timeout=PATIENCE_SECONDS)
    connection.sendall(beginning)
    return connection


def answer_on(connection):
    response = HTTPResponse(connection)
    response.begin()
    return response.status, response.read().decode()


def keep_sending(connection, piece):
    """Raises `ConnectionError` if the site hangs up before patience runs out."""
    for _ in range(PATIENCE_SECONDS * 20):
        connection.sendall(piece)
        time.sleep(0.05)


def test_too_much_is_refused_in_words_before_it_has_all_come(site):
    with send(site, POST + b"Content-Length: 9999999999\r\n\r\n") as announced:
        status, page = answer_on(announced)
    assert (status, "at most 64 KB" in page, "<main" in page) == (413, True, True)

    with send(site, POST + b"HX-Request: true\r\n" + CHUNKED + CHUNK * 65) as unannounced:
        assert answer_on(unannounced) == (413, "A request may hold at most 64 KB.")

    with send(site, POST + b"Accept-Language: sv\r\nContent-Length: 70000\r\n\r\n") as swedish:
        assert '<html lang="sv"' in answer_on(swedish)[1]

    with send(site, POST + b"Cookie: " + b"x" * 65_536) as unending_header:
        assert answer_on(unending_header) == (400, "Headers may hold at most 64 KB.")

    ada = Program(site)
    refused = ada.post("/api/v1/advice/", name="x" * 3_000_000)
    assert (refused.status_code, list(refused.json())) == (413, ["error"])
    assert ada.post("/games/new/", mode="solo", rules="classic", pad="x" * 65_000).is_redirect


def test_others_play_while_uploads_stall(site):
    beginnings = [b"", POST, POST + b"Content-Length: 100\r\n\r\nmode=", POST + CHUNKED + CHUNK]
    with ExitStack() as stack:
        stalled = [stack.enter_context(send(site, b)) for b in beginnings * MORE_THAN_THE_THREADS]
        ada = Program(site)
        ada.move(ada.start("solo"), "roll")
        for connection in stalled:
            connection.setblocking(False)
            with pytest.raises(BlockingIOError):
                connection.recv(1)


def test_whatever_does_not_arrive_in_time_is_cut_off(start_site):
    site = start_site(YATZY_REQUEST_SECONDS="0.5")
    ada = Program(site)
    game = ada.start("solo")
    with ada.socket(game) as table:
        table.recv(timeout=PATIENCE_SECONDS)
        with send(site, POST + b"Content-Length: 100\r\n\r\nmode=") as stalled:
            status, page = answer_on(stalled)
            assert (status, "took too long" in page, stalled.recv(1)) == (408, True, b"")
        with send(site, b"") as silent:
            assert silent.recv(1) == b""

        to_a_file = b"GET /static/css/base.css HTTP/1.1\r\nHost: localhost\r\n"
        for beginning, piece in [
            (POST, b"A: b\r\n"),
            (POST + CHUNKED, b"1\r\nx\r\n"),
            (POST + CHUNKED + CHUNK * 65, CHUNK),
            (to_a_file + CHUNKED, CHUNK),
        ]:
            with send(site, beginning) as endless, pytest.raises(ConnectionError):
                keep_sending(endless, piece)

        # A table's socket is no request, and outlasts the limit.
        ada.move(game, "roll")
        assert 'data-version="1"' in table.recv(timeout=PATIENCE_SECONDS)
