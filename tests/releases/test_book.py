"""What the release finished is in the family's book."""

import csv
import io
from datetime import timedelta

import pytest

from tests.releases.kept import RECORDS

pytestmark = pytest.mark.postgres_too


def rows_of(person):
    text = person.read("/book/nights.csv").removeprefix("\ufeff")
    columns = ("played_on", "person", "total", "place")
    return [tuple(row[name] for name in columns) for row in csv.DictReader(io.StringIO(text))]


def test_a_finished_pad_is_in_the_book_and_outlives_the_purge(upgraded):
    upgraded.clock.shift(timedelta(days=100))
    upgraded.work("scorepad.purge_old_pads")
    assert rows_of(upgraded.people["Åsa"]) == [
        ("pad", "Åsa", "130", "1"),
        ("pad", "Mormor", "45", "2"),
    ]


def test_a_game_around_one_device_is_in_the_book(upgraded):
    seats = RECORDS["local"]["seats"]
    assert rows_of(upgraded.people["Bo"]) == [
        ("device", name, str(seat["total"]), str(seat["place"]))
        for name, seat in zip(["", "Mormor"], seats, strict=True)
    ]
