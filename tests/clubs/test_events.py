from datetime import timedelta

from django.utils import timezone

from accounts.models import Block
from clubs import limits
from clubs.models import Series
from clubs.tasks import repeat_events
from events.models import Event
from tests.clubs.support import join, make, make_event, page, post, try_event
from tests.events import support as events
from tests.support.people import Person
from tests.support.races import at_once

OSLO = {"zone": "Europe/Oslo"}


def times(club):
    """In UTC."""
    made = club.events.order_by("starts_at")
    return [f"{event.starts_at:%m-%d %H:%M} to {event.ends_at:%m-%d %H:%M}" for event in made]


def test_an_event_enters_everyone_or_waits_for_them_to_join(club, olga, ada):
    make_event(olga, club, title="For all", everyone=1)
    optional = make_event(olga, club, title="For some")
    assert events.inbox(ada) == ["Round 1 of For all is open."]
    fixtures = page(ada, club).context["events"]
    assert [(each.is_due, each.may_join) for each in fixtures] == [(True, False), (False, True)]
    assert events.post(ada, optional, "join").status_code == 302
    assert all(each.is_due for each in page(ada, club).context["events"])


def test_nobody_is_entered_across_a_block_but_they_may_join(club, olga, asa, ada, clock):
    first = make_event(olga, club, everyone=1, every="week")
    Block.objects.create(blocker=asa.player, blocked=olga.player)
    again = events.make(olga, again=first.pk, with_entrants=1)
    new = make_event(olga, club, everyone=1)
    clock("2027-03-28T13:00")
    repeat_events()
    for event in (again, new, Series.objects.get().latest):
        assert list(map(str, event.entrants.all())) == ["Olga", "Ada"]
    assert events.post(asa, new, "join").status_code == 302


def test_a_weekly_event_keeps_its_hour_when_the_clocks_change(club, olga, clock):
    friday = {"starts_at": "2027-03-26T15:00", "ends_at": "2027-03-26T17:00", **OSLO}
    first = make_event(olga, club, every="week", everyone=1, **friday)
    events.post(olga, first, "title", title="Friday cup")
    bo = Person("Bo")
    join(club, bo)
    for moment in ("2027-03-30T12:00", "2027-04-01T13:01", "2027-04-01T13:02"):
        clock(moment)
        repeat_events()
    assert times(club) == ["03-26 14:00 to 03-26 16:00", "04-02 13:00 to 04-02 15:00"]
    clock("2027-04-02T13:00")
    assert events.inbox(bo) == ["Round 1 of Friday cup is open."]
    assert first.sequel.programme[0].round.secret != first.programme[0].round.secret


def test_after_an_outage_only_what_can_still_be_played_is_made(club, olga, asa, clock):
    days = {"schedule": "daily", "rounds": 5, "starts_at": "2027-03-23T09:00", **OSLO}
    make_event(olga, club, every="week", everyone=1, **days)
    clock("2027-04-15T12:00")
    page(asa, club)  # With no worker.
    repeat_events()
    assert times(club) == ["03-23 08:00 to 03-28 07:00", "04-13 07:00 to 04-18 07:00"]
    assert events.inbox(asa) == ["Round 3 of Cup is open."]

    clock("2027-04-25T12:00")
    repeat_events()
    assert len(times(club)) == 2
    assert f"{club.series.get().next_start:%m-%d %H:%M}" == "04-27 07:00"


def test_a_short_month_moves_no_later_repeat(club, olga, clock):
    last_day = {"starts_at": "2027-03-31T10:00", "ends_at": "2027-03-31T11:00", "zone": "UTC"}
    make_event(olga, club, every="month", **last_day)
    for moment in ("2027-04-30T09:00", "2027-05-31T09:00"):
        clock(moment)
        repeat_events()
    assert [each[:11] for each in times(club)] == ["03-31 10:00", "04-30 10:00", "05-31 10:00"]


def test_repeats_stop_when_told_to_or_when_nobody_plays(club, olga, asa, clock, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPLAYED_REPEATS", 2)
    stopped = make_event(olga, club, title="Stopped", every="week")
    post(olga, club, f"repeats/{stopped.series.pk}/stop")
    events.score(asa, make_event(olga, club, every="week", everyone=1), 200)
    for day in ("03-29", "04-05", "04-12", "04-19"):
        clock(f"2027-{day}T09:00")
        repeat_events()
    assert sorted(club.events.values_list("title", flat=True)) == ["Cup"] * 3 + ["Stopped"]
    assert not club.series.exists()


def test_one_that_was_run_again_by_hand_still_repeats(club, olga, clock):
    first = make_event(olga, club, every="week")
    events.make(olga, again=first.pk)
    clock("2027-03-29T09:00")
    repeat_events()
    assert club.events.count() == 3


def test_what_cannot_repeat_is_refused_whole(club, olga, monkeypatch):
    refused = try_event(olga, club, title="Long one", every="week", schedule="daily", rounds=8)
    assert (refused.status_code, "Long one" in refused.text) == (400, True)
    assert "within 7 days" in refused.text
    monkeypatch.setattr(limits, "MAX_SERIES", 0)
    assert try_event(olga, club, every="month").status_code == 429
    monkeypatch.setattr(limits, "MAX_RUNNING_EVENTS", 0)
    assert try_event(olga, club).status_code == 429
    assert not Event.objects.exists()


def test_sweeps_at_once_make_one_repeat(transactional_db, clock):
    olga = Person("Olga")
    make_event(olga, make(olga), every="week", everyone=1)
    clock("2027-03-29T09:00")
    at_once(repeat_events, repeat_events, repeat_events)
    assert Event.objects.count() == 2
    assert Series.objects.get().next_start > timezone.now() + timedelta(days=7)
