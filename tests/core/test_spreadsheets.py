import csv
import io
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.spreadsheets import csv_download, csv_text


def cells(text, delimiter=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


@pytest.mark.parametrize("typed", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\uff1d1"])
def test_a_formula_is_marked_as_text(typed):
    assert cells(csv_text(["name"], [[typed]]))[1] == ["'" + typed]


def test_ordinary_values_are_left_alone(settings):
    settings.TIME_ZONE = "Europe/Stockholm"
    row = ['Åsa, "the best"', -3, 1.5, None, datetime(2026, 1, 2, 23, 30, tzinfo=UTC)]
    expected = ['Åsa, "the best"', "-3", "1.5", "", "2026-01-03 00:30:00"]
    assert cells(csv_text("abcde", [row]))[1] == expected


@given(st.lists(st.text('=+-@;,"\t\r\n a'), min_size=1, max_size=3), st.sampled_from(",;\t"))
def test_no_cell_starts_a_formula_whatever_the_separator(typed, delimiter):
    read = cells(csv_text(["name"], [typed]), delimiter)
    assert not [cell for row in read for cell in row if cell.startswith(tuple("=+-@"))]


def test_the_download_names_its_file_and_its_encoding():
    response = csv_download("Åsa.csv", ["name"], [["Åsa"]])
    assert response.content == "name\r\nÅsa\r\n".encode("utf-8-sig")
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''%C3%85sa.csv"
