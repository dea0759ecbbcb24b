"""The calendar, and playing past days."""

import pytest

from accounts.models import Player
from daily.models import Challenge
from games.models import Game, Mode
from tests.daily.support import MONDAY, TUESDAY, WEDNESDAY, begin, board, day_page, finish
from tests.support.tables import play_out

PLAY_MONDAY = f"/daily/{MONDAY}/play/"


def test_a_past_day_is_played_unranked_on_its_own_dice(asa, jorg, clock):
    original = finish(asa)
    clock(TUESDAY)
    game = begin(jorg, PLAY_MONDAY)
    assert begin(jorg, PLAY_MONDAY) == game
    game = play_out(game)
    assert game.mode == Mode.ARCHIVE
    assert jorg.record(game)["moves"] == asa.record(original)["moves"]
    assert board(jorg, MONDAY) == [(1, "Åsa")]
    assert "That would be number 1 of 2" in jorg.page(game).text
    assert game.get_absolute_url() in day_page(jorg, MONDAY).text
    assert begin(jorg, PLAY_MONDAY) != game


def test_your_own_attempt_is_no_rival_in_a_replay(asa, clock):
    finish(asa, "hard")
    clock(TUESDAY)
    assert "That would be number 1 of 1" in asa.page(play_out(begin(asa, PLAY_MONDAY))).text


@pytest.mark.parametrize(("day", "time"), [(MONDAY, "13:00"), (TUESDAY, "00:59")])
def test_a_day_that_is_still_open_cannot_be_played_unranked(ada, clock, day, time):
    day_page(ada)
    clock(day, time)
    assert ada.client.post(PLAY_MONDAY).status_code == 403
    assert not Game.objects.exists()
    assert not Player.objects.exists()


def test_a_scheduled_day_is_hidden_until_it_opens(ada):
    Challenge.objects.create(date=TUESDAY, rules_key="maxi", title="Surprise")
    assert ada.client.get(f"/daily/{TUESDAY}/").status_code == 404
    assert ada.client.post(f"/daily/{TUESDAY}/play/").status_code == 404
    assert str(TUESDAY) not in ada.client.get("/daily/calendar/").text


def test_the_calendar_links_past_days_and_shows_your_scores(asa, clock):
    total = finish(asa).seating[0].total
    clock(WEDNESDAY)
    text = asa.client.get("/daily/calendar/").text
    linked = [day for day in (MONDAY, TUESDAY, WEDNESDAY) if f'href="/daily/{day}/"' in text]
    assert linked == [MONDAY, WEDNESDAY]
    assert f"{total}</b>" in text

    clock(MONDAY.replace(month=4))
    assert "/daily/calendar/2027-03/" in asa.client.get("/daily/calendar/").text


@pytest.mark.parametrize(
    "path",
    ["2027-02-30", "2027-02-27", "9999-12-31", "٢٠٢٧-03-01", "2027-03-01%00"]
    + [f"calendar/{month}" for month in ("2027-13", "2027-04", "2027-02", "0001-01", "2999-12")],
)
def test_a_date_without_a_daily_is_not_found(ada, path):
    assert ada.client.get(f"/daily/{path}/").status_code == 404
