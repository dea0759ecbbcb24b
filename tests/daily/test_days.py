"""Opening and closing days, and an attempt's place in time."""

from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine
from celery import current_app

from accounts.models import Player
from daily import days, tasks
from daily.models import Attempt, Challenge
from daily.services import turn_the_day
from games.models import Game, Round, Status
from tests.daily.support import MONDAY, TUESDAY, begin, board, day_page, finish
from tests.support.people import Person
from tests.support.races import at_once
from tests.support.tables import play_out, stored
from yatzy.replay import replay

pytestmark = pytest.mark.postgres_too


def last_turn(state):
    return len(state.mover.sheet.open_boxes) == 1


def finish_by_hand(person, game):
    assert person.post(game, "roll").status_code == 302
    box = stored(game).state.mover.sheet.open_boxes[0].key
    assert person.post(game, "score", box=box, confirm=1).status_code == 302


def test_beat_opens_each_day_with_a_new_secret_and_closes_the_last(asa, clock):
    unfinished = begin(asa)
    clock(TUESDAY, "00:00")
    tasks.turn_the_day.apply().get()
    monday, tuesday = Challenge.objects.order_by("date")
    assert (tuesday.date, len(bytes.fromhex(tuesday.round.secret))) == (TUESDAY, 32)
    assert tuesday.round.secret != monday.round.secret
    assert stored(unfinished).status == Status.PLAYING

    clock(TUESDAY, "01:00")
    tasks.turn_the_day.apply().get()
    assert Challenge.objects.get(date=TUESDAY).round.secret == tuesday.round.secret
    assert stored(unfinished).status == Status.ABANDONED
    assert "The day closed before this game was finished." in asa.page(unfinished).text
    assert not replay(asa.record(unfinished)).is_finished


def test_beat_is_due_at_midnight(clock):
    clock(MONDAY, "23:59:30")
    (entry,) = (e for e in current_app.conf.beat_schedule.values() if "turn_the_day" in e["task"])
    is_due, wait = entry["schedule"].is_due(datetime.now(UTC) - timedelta(seconds=29))
    assert (is_due, round(wait, -1)) == (False, 30)


def test_without_beat_the_first_visitor_turns_the_day(asa, ada, clock):
    unfinished = begin(asa)
    clock(TUESDAY, "07:00")
    day_page(ada)
    assert Challenge.objects.get(date=TUESDAY).is_opened
    assert stored(unfinished).status == Status.ABANDONED


def test_after_the_start_of_the_site_browsing_writes_nothing(ada, django_assert_max_num_queries):
    turn_the_day()
    with django_assert_max_num_queries(100) as queries:
        for path in ("/", "/daily/", f"/daily/{MONDAY}/", "/daily/calendar/"):
            assert ada.client.get(path).status_code == 200
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert not Player.objects.exists()


def test_with_no_admin_the_sheet_follows_a_weekly_rota(db, clock):
    sheets = []
    for day in days.between(MONDAY, MONDAY + timedelta(days=13)):
        clock(day)
        sheets.append(turn_the_day().rules_key)
    weekdays = ["classic", "scandinavian", "forced-classic", "classic", "forced-scandinavian"]
    assert sheets == [*weekdays, "maxi", "scandinavian"] * 2


def test_an_attempt_from_2359_to_0001_belongs_to_the_day_it_began(asa, clock):
    clock(MONDAY, "23:59")
    game = play_out(begin(asa), until=last_turn)
    clock(TUESDAY, "00:01")
    assert game.get_absolute_url() in day_page(asa).text
    tuesdays = begin(asa)
    assert (tuesdays.pk, tuesdays.secret) != (game.pk, game.secret)

    finish_by_hand(asa, game)
    assert (board(asa, MONDAY), board(asa, TUESDAY)) == ([(1, "Åsa")], [])
    assert day_page(asa).context["streak"].current == 1
    assert asa.record(game)["secret"] is None


def test_an_hour_after_midnight_moves_end_and_the_secret_is_shown(asa, jorg, clock):
    finished, late = finish(asa), begin(jorg)
    clock(TUESDAY, "00:59:50")
    assert jorg.post(late, "roll").status_code == 302
    assert finished.secret not in day_page(asa, MONDAY).text

    clock(TUESDAY, "01:00")
    assert jorg.post(late, "roll").status_code == 400
    assert asa.record(finished)["secret"] == finished.secret
    assert finished.secret in day_page(jorg, MONDAY).text


@pytest.mark.parametrize(
    ("zone", "day", "begins", "closes"),
    [
        # The clocks change at 02:00 or 03:00, in a day of 23 hours and in one of 25.
        ("Europe/Stockholm", "2027-03-28", "2027-03-27 23:00", "2027-03-28 23:00"),
        ("Europe/Stockholm", "2027-10-31", "2027-10-30 22:00", "2027-11-01 00:00"),
        # There is no 01:00 on that night, or there are two.
        ("Europe/London", "2027-03-27", "2027-03-27 00:00", "2027-03-28 01:00"),
        ("Europe/London", "2027-10-30", "2027-10-29 23:00", "2027-10-31 00:00"),
        # There is no midnight on that night, or there are two.
        ("America/Havana", "2027-03-13", "2027-03-13 05:00", "2027-03-14 06:00"),
        ("America/Havana", "2027-11-06", "2027-11-06 04:00", "2027-11-07 05:00"),
    ],
)
def test_a_daylight_saving_night(asa, settings, zone, day, begins, closes):
    settings.TIME_ZONE = zone
    day, minute = date.fromisoformat(day), timedelta(minutes=1)
    begins, closes = (datetime.fromisoformat(f"{text}Z") for text in (begins, closes))
    midnight = closes - 60 * minute

    with time_machine.travel(begins - minute, tick=False) as traveller:
        assert turn_the_day().date == day - days.ONE_DAY
        traveller.move_to(begins)
        game = begin(asa)
        assert Attempt.objects.get().challenge.date == day
        assert day_page(asa).context["countdown"]["seconds"] == str(
            (midnight - begins) // minute * 60
        )
        traveller.move_to(midnight - minute)
        assert begin(asa) == game
        traveller.move_to(closes - minute)
        assert turn_the_day().date == day + days.ONE_DAY
        assert asa.post(game, "roll").status_code == 302
        traveller.move_to(closes)
        assert asa.post(game, "roll").status_code == 400


def test_a_change_of_time_zone_neither_shows_a_secret_nor_reopens_a_day(asa, jorg, settings, clock):
    game = finish(asa)
    settings.TIME_ZONE = "Pacific/Kiritimati"
    assert game.secret not in day_page(asa, MONDAY).text

    settings.TIME_ZONE = "Pacific/Honolulu"
    clock(MONDAY, "20:00")
    assert game.secret in day_page(asa).text
    assert jorg.client.post("/daily/start/").status_code == 400


def test_many_first_visitors_open_one_challenge(transactional_db):
    secrets = at_once(*[lambda: turn_the_day().round.secret] * 6)
    assert set(secrets) == {Challenge.objects.get().round.secret} == {Round.objects.get().secret}


@pytest.mark.parametrize("name", [None, "Åsa"])
def test_two_starts_at_once_make_one_attempt(transactional_db, name):
    person = Person(name)
    tabs = [Person() for _ in range(4)]
    for tab in tabs:
        tab.client.cookies.load({key: kept.value for key, kept in person.client.cookies.items()})
    games = at_once(*[lambda tab=tab: begin(tab) for tab in tabs])
    assert set(games) == {Game.objects.get()} == {Attempt.objects.get().game}
