"""What someone with the link can see, and what nobody else can do."""

import csv
import io
import re
from html import unescape

import pytest
from django.test import Client
from django.utils import timezone

from book import services
from book.models import Caption, Spelling
from book.names import handle_of
from tests.book.support import games, handle, night, page_of, share
from tests.scorepad.support import post
from tests.support.tables import play_out

pytestmark = pytest.mark.postgres_too


def crawl(link):
    pages, waiting = {}, {link}
    while waiting:
        address = waiting.pop()
        pages[address] = Client().get(address)
        found = map(unescape, re.findall(r'href="([^"#]*)', pages[address].text))
        waiting |= {url for url in found if url.startswith("/book/shared/")} - pages.keys()
    return pages


def test_a_reader_sees_every_sheet_and_learns_nothing_that_outlives_the_link(ada):
    reopened, pad = night(ada, Di=10), night(ada, Mormor=29, Bo=10)
    post(ada, reopened, "erase", cell="0:chance")
    game = play_out(ada.start("local", name_1="Bo", name_2="Cy"))
    link = share(ada)
    pages = crawl(link)
    assert len(pages) == 7
    assert "<td>29</td>" in pages[f"{link}nights/{handle_of(pad.pk)}/"].text
    for page in pages.values():
        assert page.status_code == 200
        assert not [each for each in (reopened, pad, game) if each.pk in page.text]
        assert set(re.findall(r'<form[^>]*action="(.*?)"', page.text)) <= {"/language/"}
        assert page["Referrer-Policy"] == "strict-origin"
        assert "noindex" in page["X-Robots-Tag"]
        assert "no-store" in page["Cache-Control"]
    assert "Disallow: /book/" in Client().get("/robots.txt").text

    assert share(ada) == link
    ada.client.post("/book/stop-sharing/")
    assert share(ada) != link
    assert {Client().get(address).status_code for address in pages} == {404}


def test_nobody_else_can_open_or_change_a_book(ada, bo):
    pad, game = night(ada, Anna=20), play_out(ada.start("local", name_1="Ana", name_2="Cy"))
    link = share(ada)
    night(bo, Eve=10)
    fields = {"title": "x", "name": "x", "other": handle("Ana"), "spelling": "Ana"}
    nights = [f"nights/{it}/" for each in (pad, game) for it in (each.pk, handle_of(each.pk))]
    paths = [page + action for page in nights for action in ("caption/", "delete/")]
    paths += [f"people/{handle('Anna')}/{action}/" for action in ("rename", "merge", "split")]
    for client in (bo.client, Client()):
        for page in (f"/book/{nights[0]}", page_of("Anna")):
            assert client.get(page).status_code == 404
        for address in (start + path for start in ("/book/", link) for path in paths):
            assert client.post(address, fields).status_code == 404
        client.post("/book/stop-sharing/")
        assert client.get(link).status_code == 200
    assert games(ada) == {"Anna": 1, "Ana": 1, "Cy": 1}
    assert (Caption.objects.count(), Spelling.objects.count()) == (0, 0)


def test_reading_by_link_is_limited_for_an_address(ada, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    night(ada, Anna=20)
    link = share(ada)
    for _ in range(299):
        services.READING.spend("127.0.0.1")
    assert [ada.client.get(page).status_code for page in (link, link, "/book/")] == [200, 429, 200]


def test_the_spreadsheet_has_a_row_for_each_seat_and_text_stays_text(ada):
    pad = night(ada, "maxi", "bonus:50", names=["=1+1", "Åsa"], a=20, b=10)
    ada.client.post(f"/book/nights/{pad.pk}/caption/", {"title": "@Jul", "date": "2020-12-24"})
    text = ada.client.get("/book/nights.csv").content.decode("utf-8-sig")
    heading = ["1", "2020-12-24", "'@Jul", "pad", "maxi", "bonus:50"]
    assert list(csv.reader(io.StringIO(text)))[1:] == [
        [*heading, "'=1+1", "'=1+1", "20", "1", "True", "False"],
        [*heading, "Åsa", "Åsa", "10", "2", "False", "False"],
    ]
