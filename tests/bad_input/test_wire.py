"""What Django's test client can't send: raw bytes in addresses and headers, and handshakes."""

import socket
from random import Random

from tests.bad_input.routes import path_of, routes
from tests.bad_input.senders import SENDERS, cookie_header
from tests.daily.support import begin
from tests.support.people import Person

ODD_BYTES = [b"", b"%00", b"%ff", b"%", b"\xff\xfe", "İß💥".encode(), b"[", b"-1", b"9" * 5000]
ODD_BYTES += [
    b"a/b; charset=nothing",
    b"a/b; charset=rot13",
    b"bytes=9-1",
    b"http://[",
    b"x*=a'b'%ff",
]
HEADERS = b"""Accept Accept-Encoding Accept-Language Authorization Content-Type Cookie
    HX-Current-URL HX-Request If-Modified-Since Origin Range Referer X-CSRFToken""".split()
HANDSHAKE = [b"Connection: Upgrade", b"Upgrade: websocket", b"Sec-WebSocket-Version: 13"]
HANDSHAKE += [b"Sec-WebSocket-Key: " + b"A" * 22 + b"=="]


def status_of(site, method, target, headers, body=b""):
    lines = [b"%s %s HTTP/1.1" % (method, target), b"Host: localhost", *headers, b"", body]
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as connection:
        connection.sendall(b"\r\n".join(lines))
        return int(connection.makefile("rb").readline().split()[1])


def test_no_route_takes_an_oversized_body(site):
    body = b"x" * (64 * 1024 + 1)
    upload = [b"Content-Type: multipart/form-data; boundary=b", b"Content-Length: %d" % len(body)]
    for role, make_sender in SENDERS.items():
        headers = [cookie_header(make_sender()), *upload]
        for route in routes():
            path = path_of(route, lambda name: "1" * 16).encode()
            assert status_of(site, b"POST", path, headers, body) == 413, (role, path)


def test_odd_bytes_break_neither_pages_nor_files_nor_sockets(site):
    random, victim = Random(0), Person("Victim")
    game, open_daily = victim.start().pk.encode(), begin(victim).pk.encode()
    pages = [b"/", b"/games/%s/" % game, b"/api/v1/advice/", b"/accounts/login/", b"/metrics"]
    files = [b"/static/css/base.css", b"/static/", b"/clips/"]
    sockets = [b"/ws/games/%s/" % game, b"/ws/games/%s/" % open_daily, b"/ws/"]
    statuses = set()
    for make_sender in SENDERS.values():
        cookie = cookie_header(make_sender())
        for path in (*pages, *files, *sockets) * 8:
            odd = random.choice(ODD_BYTES)
            target = random.choice([path, path, path + odd, path + b"?" + odd])
            headers = [
                b"%s: %s" % (name, random.choice(ODD_BYTES)) for name in random.sample(HEADERS, 3)
            ]
            headers += [cookie, *(HANDSHAKE if path in sockets else [])]
            method = b"GET" if path in sockets else random.choice([b"GET", b"POST"])
            status = status_of(site, method, target, headers)
            statuses.add(status)
            assert status < 500, (target, headers)
            assert status >= 400 or open_daily not in path, (target, headers)
    for charset, status in [(b"rot13", 400), (b"utf-7", 400), (b'"UTF-8"', 200)]:
        assert (
            status_of(site, b"GET", b"/?a=b", [b"Content-Type: a/b; charset=" + charset]) == status
        )
    starred = b"Content-Type: a/b; x*=nothing''%41"
    assert status_of(site, b"GET", b"/", [starred]) == 400
    assert status_of(site, b"GET", sockets[0], [starred, *HANDSHAKE]) == 101
    assert {101, 200, 400, 403, 404} <= statuses
