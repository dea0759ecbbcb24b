import struct
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from tests.support.people import Person


def test_the_manifest_has_icons_of_the_sizes_that_it_states(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    for icon in icons:
        png = Path(finders.find(icon["src"].removeprefix("/static/"))).read_bytes()
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == icon["sizes"]
    needed = {("192x192", "any"), ("512x512", "any"), ("512x512", "maskable")}
    assert {(icon["sizes"], icon["purpose"]) for icon in icons} == needed


def test_the_offline_page_is_the_same_for_everyone(client, db):
    page = Person("Ada").client.get("/offline/en/")
    assert "reach the pond" in page.text
    assert page.text == client.get("/offline/en/").text


@pytest.mark.parametrize("path", ["/offline/xx/", "/service-worker.xx.js"])
def test_an_unknown_language_is_not_found(client, path):
    assert client.get(path).status_code == 404


def test_the_address_that_browsers_guess_leads_to_an_icon(client):
    icon = client.get("/favicon.ico")["Location"]
    assert icon == client.get("/manifest.webmanifest").json()["icons"][0]["src"]
