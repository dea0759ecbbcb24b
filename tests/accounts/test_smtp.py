"""A served site, given a mail server, really speaks SMTP to it."""

import queue
import socketserver
import threading

import httpx
import pytest


@pytest.fixture
def mail_server():
    received = queue.Queue()

    class Conversation(socketserver.StreamRequestHandler):
        def handle(self):
            self.wfile.write(b"220 ready\r\n")
            for line in self.rfile:
                if line.upper().startswith(b"DATA"):
                    self.wfile.write(b"354 go on\r\n")
                    received.put(b"".join(iter(self.rfile.readline, b".\r\n")).decode())
                self.wfile.write(b"250 ok\r\n")

    with socketserver.TCPServer(("127.0.0.1", 0), Conversation) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_address[1], received
        server.shutdown()


def test_the_operators_variables_reach_the_site(start_site, mail_server, asa):
    port, received = mail_server
    site = start_site(
        YATZY_EMAIL_URL=f"smtp://127.0.0.1:{port}",
        YATZY_EMAIL_FROM="pond@example.org",
        YATZY_SIGNUPS_OPEN="false",
    )
    with httpx.Client(base_url=site.url, trust_env=False, timeout=30) as client:
        assert "Sign-ups are closed" in client.get("/accounts/signup/").text
        token = client.get("/accounts/password/reset/").cookies["csrftoken"]
        fields = {"email": "asa@example.org", "csrfmiddlewaretoken": token}
        client.post("/accounts/password/reset/", data=fields)
    message = received.get(timeout=30)
    assert "From: pond@example.org" in message
    assert "Hello Åsa" in message
    assert f"{site.url}/accounts/password/reset/key/" in message
