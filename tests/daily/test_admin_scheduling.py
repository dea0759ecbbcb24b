from functools import partial

import pytest
from django.contrib.admin.models import LogEntry

from daily.models import Challenge
from tests.daily.support import (
    FRIDAY,
    MONDAY,
    SUNDAY,
    TUESDAY,
    WEDNESDAY,
    begin,
    day_page,
    editor_named,
)
from tests.support.people import Person
from tests.support.races import at_once
from yatzy.rules import MAXI

DAYS = "/admin/daily/challenge/"


def plan_day(editor, day, **fields):
    return editor.client.post(f"{DAYS}{day}/", fields)


def plan_range(editor, first_day, last_day="", **fields):
    data = {"first_day": first_day, "last_day": last_day, **fields}
    return editor.client.post(f"{DAYS}schedule/", data)


def plans():
    return list(Challenge.objects.order_by("date").values_list("date", "rules_key", "title"))


def test_a_scheduled_day_opens_as_planned(editor, ada, clock):
    fields = {"title": " <b>Big</b>  day ", "message": "One\r\nTwo", "target": 300}
    assert plan_day(editor, TUESDAY, sheet="maxi", **fields).status_code == 302
    assert Challenge.objects.get().round is None
    assert "&lt;b&gt;Big&lt;/b&gt; day" in editor.client.get(DAYS).text
    assert editor.client.get(LogEntry.objects.get().get_admin_url()).url == f"{DAYS}{TUESDAY}/"

    clock(TUESDAY)
    text = day_page(ada).text
    for shown in ("&lt;b&gt;Big&lt;/b&gt; day", "One<br>Two", "Score 300 or more"):
        assert shown in text
    assert begin(ada).rules is MAXI


def test_a_range_gets_one_sheet_or_follows_the_rota(editor):
    plan_range(editor, TUESDAY, WEDNESDAY, title="Week")
    plan_range(editor, FRIDAY, sheet="classic")
    assert plans() == [
        (TUESDAY, "scandinavian", "Week"),
        (WEDNESDAY, "forced-classic", "Week"),
        (FRIDAY, "classic", ""),
    ]
    assert LogEntry.objects.filter(user=editor.user).count() == 3


def test_a_range_asks_before_it_replaces_a_plan(editor):
    plan_day(editor, WEDNESDAY, title="Mine")
    assert "3 March is scheduled already" in plan_range(editor, TUESDAY, FRIDAY, title="New").text
    assert plans() == [(WEDNESDAY, "forced-classic", "Mine")]
    plan_range(editor, TUESDAY, FRIDAY, title="New", replace="on")
    assert [title for *_, title in plans()] == ["New"] * 4


def test_an_open_day_can_change_its_sheet_until_someone_begins(editor, ada):
    day_page(ada)
    secret = Challenge.objects.get().round.secret
    plan_day(editor, MONDAY, sheet="maxi")
    game = begin(ada)
    assert (game.rules, game.secret) == (MAXI, secret)

    form = editor.client.get(f"{DAYS}{MONDAY}/").text
    assert "is frozen as Maxi: someone has already begun that day" in form
    assert '<select name="sheet" disabled' in form
    refused = plan_day(editor, MONDAY, sheet="classic", title="Late").text
    assert "Nothing was saved. The sheet of Monday 1 March 2027 is frozen" in refused
    assert 'value="Late"' in refused
    assert '<option value="classic"' not in refused
    assert plans() == [(MONDAY, "maxi", "")]

    assert plan_day(editor, MONDAY, title="Still mine").status_code == 302
    assert plans() == [(MONDAY, "maxi", "Still mine")]


def test_a_week_from_a_day_that_has_begun_is_scheduled_and_that_day_keeps_its_sheet(editor, ada):
    begin(ada)
    saved = plan_range(editor, MONDAY, SUNDAY, sheet="maxi", title="Big week")
    assert [plan[1:] for plan in plans()] == [("classic", "Big week"), *[("maxi", "Big week")] * 6]
    told = editor.client.get(saved.url).text
    assert "7 days are saved" in told
    assert "The sheet of Monday 1 March 2027 is frozen as Classic" in told


def test_the_same_plan_sent_again_replaces_nothing_and_asks_nothing(editor):
    for _ in range(2):
        assert plan_range(editor, TUESDAY, SUNDAY, title="Twice").status_code == 302


def test_the_tick_to_replace_outlasts_a_refusal(editor):
    refused = plan_range(editor, TUESDAY, SUNDAY, title="Far", target=2000, replace="on").text
    assert "Nothing was saved" in refused
    assert 'value="Far"' in refused
    assert '<input type="checkbox" name="replace" id="id_replace" checked>' in refused


def test_a_start_and_a_change_of_sheet_at_once_agree(transactional_db, clock):
    editor, player = editor_named("edda"), Person()
    for day in (MONDAY, TUESDAY, WEDNESDAY, FRIDAY):
        clock(day)
        game, _ = at_once(partial(begin, player), partial(plan_day, editor, day, sheet="maxi"))
        assert game.rules_key == Challenge.objects.get(date=day).rules_key


def test_a_day_that_is_over_cannot_be_changed(editor, ada, clock):
    day_page(ada)
    clock(TUESDAY, "00:10")
    assert "is over" in plan_day(editor, MONDAY, title="Late").text
    assert plans() == [(MONDAY, "classic", "")]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"first_day": "2027-02-28"}, "That day is over"),
        ({"first_day": "9999-12-31"}, "two years ahead"),
        ({"first_day": "soon\0"}, "valid date"),
        ({"first_day": ""}, "required"),
        ({"last_day": "2027-03-01"}, "before the first"),
        ({"last_day": "2028-12-01"}, "At most 366 days"),
        ({"sheet": "poker"}, "valid choice"),
        ({"title": "x" * 61}, "at most 60"),
        ({"message": "x" * 301}, "at most 300"),
        ({"target": "0"}, "greater than or equal to 1"),
        ({"target": "1.5"}, "whole number"),
        ({"target": "375"}, "highest score in Scandinavian is 374"),
        ({"target": "9" * 40}, "Nobody could reach"),
    ],
)
def test_a_bad_plan_is_refused_in_words(editor, fields, words):
    assert words in plan_range(editor, **{"first_day": TUESDAY} | fields).text
    assert plans() == []


def test_invisible_characters_are_dropped(editor):
    plan_day(editor, TUESDAY, title="A\0\u202eB", message="\0")
    assert Challenge.objects.values_list("title", "message").get() == ("AB", "")


def test_looking_at_the_calendar_schedules_nothing(editor):
    for path in ("", "2027-04/", "2026-12/", f"{FRIDAY}/", "schedule/"):
        assert editor.client.get(DAYS + path).status_code == 200
    for path in ("2999-12/", "2000-01/", "2999-12-31/", "2020-01-01/", f"{'9' * 30}/change/"):
        assert editor.client.get(DAYS + path).status_code == 404
    assert plans() == []
