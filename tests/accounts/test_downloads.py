import csv
import io
import json

import pytest

from pages.personal_data import downloads
from tests.support.tables import play_out

pytestmark = pytest.mark.postgres_too


def everything(person):
    response = person.client.get("/accounts/download/everything.json")
    assert response["Content-Disposition"].startswith("attachment")
    return b"".join(response.streaming_content).decode()


def spreadsheet(person):
    text = person.client.get("/accounts/download/games.csv").getvalue().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def test_a_new_member_gets_whole_files(asa):
    data = json.loads(everything(asa))
    assert (data["account"]["name"], data["account"]["email"]) == ("Åsa", "asa@example.org")
    assert (data["games"], data["preferences"]["sound"]) == ([], True)
    assert {"statistics", "daily", "reviews", "score_pads", "rulings"} < set(data)
    assert spreadsheet(asa) == []


def test_every_game_is_there_as_its_record(asa, bo, monkeypatch):
    monkeypatch.setattr(downloads, "_BATCH", 2)
    games = [play_out(asa.start("bots")), asa.start(), asa.start("online")]
    bo.start()
    expected = [asa.record(game) | {"own_seats": [0], "voided": False} for game in games]
    assert json.loads(everything(asa))["games"] == expected


def test_no_secret_is_given_away(asa):
    running, text = asa.start(), everything(asa)
    assert running.pk in text
    assert running.secret not in text
    assert asa.user.password not in text


def test_the_spreadsheet_has_a_row_a_seat_and_no_formula(asa, bo):
    online = asa.start("online")
    bo.post(online, "join", name="=1+1")
    own, other = play_out(online).seating
    asa.start("local", name_1="@Mum", name_2="Dad")
    first, *local = spreadsheet(asa)
    assert (first["id"], first["status"], first["opponents"]) == (online.pk, "finished", "'=1+1")
    figures = [first[column] for column in ("total", "place", "best_opponent_total")]
    assert figures == [str(own.total), str(own.place), str(other.total)]
    assert [row["name"] for row in local] == ["'@Mum", "Dad"]


def test_downloads_are_limited(asa):
    answers = [asa.client.get("/accounts/download/games.csv").status_code for _ in range(21)]
    assert answers[:10] == [200] * 10
    assert 429 in answers
