import json

import pytest
from django.core.management import call_command

from accounts.models import Block
from events import limits
from events.models import Circle, Event
from events.services.making import Plan, create_event
from rounds.models import Attempt
from tests.events.support import (
    api,
    begin,
    inbox,
    join,
    make,
    page,
    post,
    really_play,
    score,
    table,
)
from tests.support.people import Person
from yatzy.rules import CLASSIC


def test_an_event_from_its_making_to_its_end(olga, ada, bo):
    event = make(olga, rounds=3)
    join(event, olga, Ada=ada, Bo=bo)
    score(ada, event, 221, 210)
    score(bo, event, 250)
    begin(bo, event)

    assert api(bo, event)["status"] == "open"
    assert table(bo, event) == [
        (1, "Ada", 431, [221, 210, None]),
        (2, "Bo", 250, [250, None, None]),
        (3, "Olga", 0, [None, None, None]),
    ]
    assert "Playing round 2" in page(ada, event).text
    assert "A second browser or a solver can’t be ruled out" in page(Person(), event).text

    assert post(ada, event, "close").status_code == 403
    assert post(olga, event, "close").status_code == 302
    assert api(bo, event)["status"] == "closed"
    assert table(bo, event)[:2] == [(1, "Ada", 431, [221, 210, 0]), (2, "Bo", 250, [250, 0, 0])]
    assert post(ada, event, "play").status_code == 400
    assert post(Person(), event, "join", name="Late").status_code == 409


def test_play_leads_to_the_first_round_that_is_not_over(olga, ada):
    event = make(olga)
    assert post(ada, event, "play").status_code == 403
    join(event, Ada=ada)
    first = begin(ada, event)
    assert begin(ada, event) == first

    ada.post(first, "give-up")
    assert "Play round 2" in ada.page(first).text
    second = score(ada, event, 200)

    assert second.secret != first.secret
    assert "Play round" not in ada.page(second).text
    assert event.get_absolute_url() in ada.page(second).text
    assert post(ada, event, "play").status_code == 400
    assert table(ada, event) == [(1, "Ada", 200, [0, 200])]
    assert Attempt.objects.count() == 2


def test_everyone_gets_the_same_dice_and_no_help(olga, ada, bo):
    event = make(olga)
    join(event, Ada=ada, Bo=bo)
    hers, his = begin(ada, event), begin(bo, event)
    ada.post(hers, "roll", salt="a" * 16)
    bo.post(his, "roll", salt="b" * 16)

    assert ada.record(hers)["dice"] == bo.record(his)["dice"] != []
    refused = ada.post(hers, "teach", on="1")
    assert refused.status_code in (400, 403)
    assert "without help" in refused.text


@pytest.mark.parametrize("house", ["", "bonus:50"])
def test_a_record_has_format_2_and_verifies_after_the_close(olga, ada, tmp_path, house, capsys):
    event = make(olga, house=house)
    join(event, Ada=ada)
    game = really_play(ada, event)
    assert ada.record(game)["secret"] is None
    post(olga, event, "close")

    record = ada.record(game)
    assert (record["format"], record["mode"], record.get("house", "")) == (2, "event", house)
    (tmp_path / "record.json").write_text(json.dumps(record))
    call_command("verify", tmp_path / "record.json")
    assert "Verified" in capsys.readouterr().out


def test_a_guest_needs_a_name_and_joining_twice_makes_one_entry(olga, ada):
    event = make(olga)
    for name in ("", " ", "x" * 21, "Hops"):
        assert post(ada, event, "join", name=name).status_code == 400
    join(event, **{" Ada ": ada})
    join(event, Ada=ada)
    join(event, Ada=Person())

    assert [row[1] for row in table(ada, event)] == ["Ada (1)", "Ada (2)"]


def test_a_full_event_has_room_again_when_someone_leaves(olga, ada, bo, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ENTRANTS", 1)
    event = make(olga)
    join(event, Ada=ada)
    score(ada, event, 200)
    assert "room for 1" in post(bo, event, "join", name="Bo").text

    post(ada, event, "leave")
    join(event, Bo=bo)
    post(bo, event, "leave")
    join(event, Ada=ada)

    assert table(ada, event) == [(1, "Ada", 200, [200, None])]


def test_a_player_is_in_only_so_many_running_events(olga, asa, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ENTERED", 1)
    first, second = make(olga), make(olga)
    join(first, asa)
    assert post(asa, second, "join").status_code == 429
    post(olga, first, "close")
    join(second, asa)


def test_someone_whom_the_organiser_blocked_is_not_told_why(olga, asa):
    Block.objects.create(blocker=olga.player, blocked=asa.player)
    response = post(asa, make(olga), "join")
    assert response.status_code == 403
    assert "takes no more players" in response.text


def test_a_circles_event_is_there_only_for_its_members(olga, asa, ada):
    circle = Circle.objects.create(name="The office")
    circle.memberships.create(player=olga.player)
    circle.memberships.create(player=asa.player, may_organise=True)
    event = create_event(Plan("Ours", CLASSIC, 1), organiser=None, circle=circle)
    join(event, olga)

    for part in ("", "standings/", "qr.svg", "organise/", "standings.csv"):
        assert page(ada, event, part).status_code == 404
        assert page(asa, event, part).status_code == 200
    assert "error" in api(ada, event)
    assert post(ada, event, "join", name="Ada").status_code == 404
    assert page(olga, event, "organise/").status_code == 403
    assert inbox(olga) == ["Round 1 of Ours is open."]

    circle.memberships.filter(player=olga.player).delete()
    assert post(olga, event, "play").status_code == 404
    assert inbox(olga) == []
    assert "Ours" not in olga.client.get("/events/").text


def test_titles_and_names_stay_text(olga, ada):
    event = make(olga, title="=<i>cup</i>%s")
    join(event, olga, **{"=<i>x</i>": ada})
    game = score(ada, event, 200)
    entrant = event.entrants.get(player=ada.player)
    parts = ("", "standings/", "organise/", f"entrants/{entrant.pk}/")
    pages = [page(olga, event, part) for part in parts]
    post(olga, event, "close")
    pages += [page(olga, event), ada.page(game), ada.client.get("/events/")]

    for response in pages:
        assert "&lt;i&gt;" in response.text
        assert "<i>x" not in response.text
        assert "<i>cup" not in response.text
    assert "1,'=<i>x</i>,,200" in page(olga, event, "standings.csv").text
    assert Event.objects.get().title == "=<i>cup</i>%s"


@pytest.mark.parametrize("is_open", [True, False])
def test_a_guest_is_asked_to_sign_up_only_where_they_can(olga, settings, is_open):
    event = make(olga)
    guest, settings.ACCOUNT_SIGNUP_ENABLED = Person(), is_open
    join(event, Gus=guest)
    assert ("Sign up to take it with you" in page(guest, event).text) is is_open
