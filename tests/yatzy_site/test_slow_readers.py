import asyncio

import pytest
from django.core.signals import request_finished

from tests.support.loops import run_in_own_loop
from tests.support.people import Person


@pytest.mark.filterwarnings("ignore:No directory at")
@pytest.mark.django_db(transaction=True)
def test_a_download_that_nobody_reads_gives_its_thread_back():
    from yatzy_site.asgi import application

    ada = Person("ada")
    for _ in range(15):
        ada.start()
    cookie = f"sessionid={ada.client.cookies['sessionid'].value}".encode()
    scope = {
        "type": "http",
        "http_version": "1.1",
        "method": "GET",
        "path": "/accounts/download/everything.json",
        "query_string": b"",
        "headers": [(b"host", b"localhost"), (b"cookie", cookie)],
    }

    async def download():
        loop, written, sent = asyncio.get_running_loop(), asyncio.Event(), []

        def note(**signal):
            loop.call_soon_threadsafe(written.set)

        async def receive():
            return {"type": "http.request"}

        async def send(message):
            await written.wait()
            sent.append(message)

        request_finished.connect(note)
        serving = asyncio.create_task(application(scope, receive, send))
        try:
            await asyncio.wait_for(written.wait(), 30)
        finally:
            written.set()
            await serving
        return b"".join(message.get("body", b"") for message in sent)

    assert run_in_own_loop(download()).count(b'"own_seats"') == 15
