"""A push service on loopback, with the browsers' keys, so that it can read what it is sent."""

import json
import os
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from unittest.mock import patch

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.test import override_settings
from django.utils.http import urlsafe_base64_encode


@dataclass
class Delivery:
    headers: object
    body: bytes
    message: dict


class Browser:
    def __init__(self, endpoint):
        self.endpoint, self.deliveries = endpoint, []
        self.status, self.answer_headers = 201, {}
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)

    @property
    def fields(self):
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(self._auth)}
        return {"endpoint": self.endpoint, **keys}

    @property
    def titles(self):
        return [delivery.message["title"] for delivery in self.deliveries]

    def receive(self, headers, body):
        text = http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth)
        self.deliveries.append(Delivery(headers, body, json.loads(text)))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        browser = self.server.browsers[self.path]
        browser.receive(self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        self.server.is_answering.wait(30)
        self.send_response(browser.status)
        for name, value in {**browser.answer_headers, "Content-Length": 0}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.browsers, self.connections, self.is_answering = {}, 0, Event()
        self.is_answering.set()

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def new_browser(self):
        path = f"/send/secret-{len(self.browsers)}"
        self.browsers[path] = Browser(self.origin + path)
        return self.browsers[path]

    def subscribe(self, person):
        browser = self.new_browser()
        answer = person.client.post("/inbox/notifications/on/", browser.fields)
        assert answer.status_code == 302, answer.text
        return browser


@contextmanager
def stand_in():
    with StandIn() as server, patch.dict(os.environ, no_proxy="127.0.0.1"):
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.is_answering.set()
            server.shutdown()


@contextmanager
def push_service():
    """The only one that the site knows."""
    with stand_in() as server, override_settings(PUSH_SERVICES=[server.origin]):
        yield server


def inbox_of(person):
    return person.client.get("/api/v1/inbox/").json()["items"]


def kinds_for(person):
    return [item["kind"] for item in inbox_of(person)]
