"""Uploads and downloads through the real server."""

import socket
from contextlib import ExitStack

import httpx

from rewards.models import Clip
from rewards.serving import MAX_CLIP_BYTES
from tests.rewards.support import WEBM, add_clip, padded_mp4
from tests.support.people import Person

ADD = "/admin/rewards/clip/add/"


def client_for(site, person=None):
    cookies = {key: cookie.value for key, cookie in person.client.cookies.items()} if person else {}
    return httpx.Client(base_url=site.url, cookies=cookies, trust_env=False, timeout=60)


def upload(site, person, size, path=ADD):
    with client_for(site, person) as client:
        token = client.cookies.get("csrftoken", "")
        fields = {"title": "Lily pads", "csrfmiddlewaretoken": token}
        return client.post(path, data=fields, files={"file": ("clip.mp4", padded_mp4(size))})


def test_only_an_admins_clip_may_be_large(site):
    boss = Person("boss", is_staff=True, is_superuser=True)
    for person in (None, Person("member"), Person("staff", is_staff=True)):
        assert upload(site, person, 70_000).status_code == 413
    assert upload(site, boss, 70_000, "/games/new/").status_code == 413
    assert upload(site, boss, MAX_CLIP_BYTES + 66_000).status_code == 413
    assert not Clip.objects.exists()

    assert upload(site, boss, MAX_CLIP_BYTES).status_code == 302
    with client_for(site) as client:
        assert client.get(Clip.objects.get().video_url).content == padded_mp4(MAX_CLIP_BYTES)


def test_stalled_uploads_and_downloads_hold_no_thread(site):
    boss = Person("boss", is_staff=True, is_superuser=True)
    upload(site, boss, MAX_CLIP_BYTES)
    post = (
        f"POST {ADD} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 50000\r\n"
        "Content-Type: multipart/form-data; boundary=b\r\nCookie: sessionid=%s\r\n\r\n--b"
    )
    requests = [
        post % boss.client.cookies["sessionid"].value,
        post % "unknown",
        f"GET {Clip.objects.get().video_url} HTTP/1.1\r\nHost: localhost\r\n\r\n",
    ]
    with ExitStack() as stack, client_for(site) as client:
        for request in requests * 12:
            stalled = stack.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            stalled.sendall(request.encode())
        assert client.get("/healthz", timeout=15).is_success


def test_a_clip_is_served_in_ranges_and_uncompressed(site):
    url, content = add_clip().video_url, WEBM.read_bytes()
    with client_for(site) as client:
        part = client.get(url, headers={"Range": "bytes=100-1099", "Accept-Encoding": "gzip"})
        assert (part.status_code, part.content) == (206, content[100:1100])
        assert part.headers["Content-Range"] == f"bytes 100-1099/{len(content)}"
        assert part.headers["Content-Type"] == "video/webm"
        assert part.headers["Accept-Ranges"] == "bytes"
        assert "Content-Encoding" not in part.headers
        assert client.get(url, headers={"Range": "bytes=-5"}).content == content[-5:]
        assert client.get(url, headers={"Range": "bytes=99999-"}).status_code == 416
        for odd in ("", "nothing.mp4", "%2e%2e/%2e%2e/secret_key", "%00", "x" * 300):
            assert client.get(f"/clips/{odd}").status_code == 404
