"""A Daily belongs to its own day, and one that the close cut off was not given up."""

import csv
import io

import pytest

from daily.models import Attempt
from daily.services import turn_the_day
from leaderboards.selectors import Career
from tests.daily.support import MONDAY, THURSDAY, TUESDAY, begin, day_page
from tests.support.people import Person
from tests.support.results import count_all
from tests.support.tables import play_out


def only_row(response):
    [row] = csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig")))
    return row


def history(person):
    count_all()
    [entry] = person.client.get("/me/", follow=True).context["history"].games
    return entry.note, entry.result.day


@pytest.mark.parametrize("noticed_on", [TUESDAY, THURSDAY])
def test_a_daily_that_the_close_cut_off(asa, clock, noticed_on):
    asa.post(begin(asa), "roll")
    clock(noticed_on, "01:00")
    turn_the_day()
    assert history(asa) == ("The day closed first", MONDAY)
    assert "1 Mar 2027</time>" in asa.client.get("/players/Åsa/").text
    assert Career(asa.player).total.counts["given_up"] == 0
    assert "The day closed before you had finished" in day_page(asa, MONDAY).text
    own = only_row(asa.client.get("/accounts/download/games.csv"))
    assert (own["forfeited"], own["cut_off"], own["daily_date"]) == ("False", "True", "2027-03-01")

    staff = Person("Stina", is_staff=True, is_superuser=True).client
    row = only_row(staff.get(f"/admin/daily/challenge/{MONDAY}/results.csv"))
    assert (row["Cut off"], row["Day"], row["Ended"]) == (
        "yes",
        "2027-03-01",
        "2027-03-02 01:00:00",
    )
    attempt = staff.get(f"/admin/daily/attempt/{Attempt.objects.get().pk}/change/").text
    assert "The day closed before this game was finished." in attempt
    listed = staff.get("/admin/leaderboards/result/").text
    assert 'field-remarks">The day closed first<' in listed
    assert ">1 Mar 2027<" in listed


def test_one_that_was_given_up_stays_so_after_the_close(asa, clock):
    asa.post(begin(asa), "give-up")
    clock(TUESDAY)
    assert "The day closed before" not in day_page(asa, MONDAY).text
    assert history(asa) == ("Given up", MONDAY)


def test_one_that_was_finished_after_midnight_is_dated_its_own_day(asa, clock):
    game = begin(asa)
    clock(TUESDAY, "00:30")
    play_out(game)
    assert history(asa) == ("", MONDAY)
