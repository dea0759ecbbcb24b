"""Dating, naming and deleting a night."""

import re
from datetime import date

import pytest
from django.utils import timezone

from book.selectors import book_of, names_to_offer
from scorepad.models import ScorePad
from tests.book.support import games, night
from tests.scorepad.support import start_pad
from tests.support.tables import play_out

pytestmark = pytest.mark.postgres_too


def caption(person, source, **fields):
    return person.client.post(f"/book/nights/{source.pk}/caption/", fields)


def headings(person):
    return [(each.title, each.date) for each in book_of(person.player).nights]


def test_a_dated_night_takes_its_place_and_an_empty_date_is_the_day_it_was_played(ada):
    today, _first, second = timezone.localdate(), night(ada, Ada=10), night(ada, Ada=20)
    caption(ada, second, title="  <i>Jul ", date="1998-12-24")
    assert headings(ada) == [("<i>Jul", date(1998, 12, 24)), ("", today)]
    for page in ("/book/", f"/book/nights/{second.pk}/"):
        assert "<i>Jul" not in ada.client.get(page).text
    caption(ada, second, date="")
    assert headings(ada) == [("", today), ("<i>Jul", today)]


@pytest.mark.parametrize("language", ["en", "sv", "fi"])
def test_a_form_that_lay_open_undoes_nothing(ada, language):
    pad = night(ada, Ada=10)
    ada.client.post("/language/", {"language": language})
    page = ada.client.get(f"/book/nights/{pad.pk}/").text
    fields = dict(re.findall(r'name="((?:initial-)?(?:title|date))"(?: value="(.*?)")?', page))
    caption(ada, pad, date="1998-12-24")
    assert caption(ada, pad, **fields | {"title": "Jul"}).status_code == 302
    assert headings(ada) == [("Jul", date(1998, 12, 24))]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"date": "yesterday"}, "like 2026-12-24"),
        ({"date": "9999-12-31"}, "up to today"),
        ({"date": "0001-01-01"}, "from 1900"),
        ({"title": "x" * 61}, "at most 60"),
    ],
)
def test_a_bad_caption_is_refused_and_nothing_typed_is_lost(ada, fields, reason):
    fields = {"title": "Jul"} | fields
    refused = caption(ada, night(ada, Ada=10), **fields)
    assert (refused.status_code, reason in refused.text) == (400, True)
    assert f'value="{fields["title"]}"' in refused.text
    assert headings(ada) == [("", timezone.localdate())]


def test_deleting_takes_a_pad_away_and_leaves_a_games_record(ada):
    pad, game = night(ada, Ada=10), play_out(ada.start("local", name_1="Bo", name_2="Cy"))
    for source in (pad, game):
        url = f"/book/nights/{source.pk}/"
        assert ada.client.get(f"{url}delete/").url == url
        assert ada.client.post(f"{url}delete/").url == "/book/"
        assert ada.client.get(url).status_code == 404
    assert (games(ada), names_to_offer(ada.player), ScorePad.objects.count()) == ({}, [], 0)
    assert ada.record(game)["status"] == "finished"


def test_an_empty_book_says_one_thing(client, db):
    page = client.get("/book/").text.partition("<main")[2].partition("</main")[0]
    assert "Start a score pad" in page
    assert "<section" not in page


def test_only_an_unfinished_pad_waits_on_its_keepers_home_page(ada, bo):
    waiting, finished = start_pad(ada), night(ada, Ada=10)
    page = ada.client.get("/").text
    assert (waiting.pk in page, finished.pk in page) == (True, False)
    assert "Ada to roll." in page
    assert waiting.pk not in bo.client.get("/").text
