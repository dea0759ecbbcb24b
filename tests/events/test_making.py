from datetime import timedelta

import pytest

from events import limits
from events.models import Event
from events.services import clock as event_clock
from games.models import Status
from tests.events.support import TOO_LARGE, api, begin, inbox, join, make, page, post, score, table
from tests.support.people import Person
from tests.support.tables import stored

STOCKHOLM = {"zone": "Europe/Stockholm"}


def times(person, event):
    return [(each["opens_at"], each["closes_at"]) for each in api(person, event)["rounds"]]


def test_by_default_every_round_is_open_at_once_for_a_week(olga):
    event = make(olga, rounds=20, title="  Office   cup ")

    assert event.title == "Office cup"
    assert event.ends_at - event.starts_at == timedelta(days=7)
    assert [stage.is_open for stage in event.programme] == [True] * 20
    assert len({stage.round.secret for stage in event.programme}) == 20
    assert table(olga, event) == []


def test_a_guest_is_asked_to_sign_in(ada):
    response = ada.client.post("/events/new/", {"title": "Cup", "rules": "classic", "rounds": 1})
    assert response.url.startswith("/accounts/login/")
    assert not Event.objects.exists()


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"title": "\u200b "}, "Give the event a title"),
        ({"title": "x" * 61}, "at most 60"),
        ({"rounds": 0}, "1 to 20"),
        ({"rounds": 21}, "1 to 20"),
        ({"house": "bonus:lots"}, "bonus"),
        ({"dropped": 2}, "At least one round must count"),
        ({"zone": "../etc", "ends_at": "2027-04-01T12:00"}, "valid choice"),
        ({"ends_at": "2027-03-22T11:00"}, "after the last round has opened"),
        ({"ends_at": "2027-03-25T11:00", "schedule": "weekly"}, "after the last round has opened"),
        ({"ends_at": "2028-04-01T12:00"}, "within a year"),
        ({"starts_at": "9999-12-31T23:59", **STOCKHOLM}, "valid date"),
        ({"ends_at": "0001-01-01T00:00", **STOCKHOLM}, "valid date"),
        ({"starts_at": "2027-03-28T02:30", **STOCKHOLM}, "The clocks change"),
        ({"decider": "accuracy", **TOO_LARGE}, "the score must decide"),
    ],
)
def test_a_wrong_form_says_why_and_keeps_what_was_typed(olga, fields, words):
    data = {"title": "Kept", "rules": "classic", "rounds": 2} | fields
    response = olga.client.post("/events/new/", data)

    assert response.status_code == 400
    assert words in response.context["problem"]
    assert f'value="{data["title"]}"' in response.text
    assert not Event.objects.exists()


def test_an_organiser_has_only_so_many_running(olga, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ORGANISED", 1)
    first = make(olga)
    data = {"title": "More", "rules": "classic", "rounds": 1}
    assert olga.client.post("/events/new/", data).status_code == 429
    post(olga, first, "close")
    make(olga)


def test_rounds_open_at_the_same_time_on_the_wall_when_the_clocks_change(olga, settings):
    event = make(olga, schedule="daily", starts_at="2027-03-27T09:00", **STOCKHOLM)
    settings.TIME_ZONE = "Asia/Tokyo"

    assert times(olga, event) == [
        ("2027-03-27T08:00:00Z", "2027-03-28T07:00:00Z"),
        ("2027-03-28T07:00:00Z", "2027-03-29T07:00:00Z"),
    ]
    assert "28 Mar 2027, 09:00 (Europe/Stockholm)</time>" in page(Person(), event).text


def test_the_times_hold_though_no_task_runs(olga, ada, bo, clock):
    event = make(olga, rounds=3, schedule="weekly", starts_at="2027-03-23T09:00")
    join(event, Ada=ada, Bo=bo)
    assert (post(ada, event, "play").status_code, inbox(ada)) == (400, [])

    clock("2027-03-23T09:00")
    assert inbox(ada) == ["Round 1 of Office cup is open."]
    score(ada, event, 200)
    assert (post(ada, event, "play").status_code, inbox(ada)) == (400, [])
    cut_off = begin(bo, event)

    clock("2027-04-06T09:00")
    assert bo.post(cut_off, "roll").status_code == 400
    assert inbox(bo) == ["Round 3 of Office cup is open."]
    assert table(bo, event) == [(1, "Ada", 200, [200, 0, None]), (2, "Bo", 0, [0, 0, None])]

    clock("2027-04-13T09:00")
    assert (api(bo, event)["status"], inbox(bo)) == ("closed", [])
    event_clock.catch_up()
    assert [each.player for each in event.entrants.filter(has_won=True)] == [ada.player]
    assert stored(cut_off).status == Status.ABANDONED
    assert "The round closed before this game was finished." in bo.page(cut_off).text


def test_a_round_is_announced_once(olga, asa, clock, monkeypatch):
    event, told = make(olga, schedule="daily"), []
    join(event, asa)
    monkeypatch.setattr(event_clock.inbox, "tell", lambda *what: told.append(what))
    event_clock.catch_up()
    assert told == []

    clock("2027-03-23T12:01")
    event_clock.catch_up()
    event_clock.catch_up()
    assert told == [([asa.player.pk], "event", event.pk)]


def test_running_it_again_keeps_the_terms_and_the_players_but_not_the_dice(olga, ada, bo):
    first = make(olga, rules="maxi", rounds=4, dropped=1, schedule="daily")
    join(first, Ada=ada, Bo=bo)
    post(bo, first, "leave")
    post(olga, first, "close")
    form = olga.client.get("/events/new/", {"again": first.pk}).context["form"]
    fields = form.initial | {"rules": form.chosen_value, "with_entrants": "on"}

    assert Person("Eve").client.post("/events/new/", fields).status_code == 403
    second = make(olga, **fields)

    assert (second.setup, second.dropped, second.schedule) == (first.setup, 1, "daily")
    assert second.programme[0].round.secret != first.programme[0].round.secret
    assert table(ada, second) == [(1, "Ada", 0, [None] * 4)]
    assert second.get_absolute_url() in page(ada, first).text
    assert second.get_absolute_url() not in page(bo, first).text
    assert olga.client.post("/events/new/", fields).status_code == 409
