import json

import pytest

from accounts.services import delete_player, merge
from events.models import Event, Go
from games.models import Round
from pages.personal_data.purge import purge_idle_guests
from rounds.models import Attempt
from tests.accounts.members import PASSWORD
from tests.events.support import about, begin, join, make, page, post, score, table
from tests.support.people import Person
from tests.support.races import at_once


def sign_in(guest, member):
    assert merge(guest=guest.player, member=member.player)


def test_a_guest_who_signs_up_keeps_their_entry_and_their_game(olga, ada):
    event = make(olga)
    join(event, Ada=ada)
    score(ada, event, 200)
    under_way = begin(ada, event)
    fields = {"username": "Ada_L", "password1": PASSWORD, "password2": PASSWORD}
    ada.client.post("/accounts/signup/", fields)

    assert begin(ada, event) == under_way
    assert table(ada, event) == [(1, "Ada_L", 200, [200, None])]


def test_a_guest_who_signs_in_brings_their_entry(olga, asa, ada):
    event = make(olga)
    join(event, Ada=ada)
    score(ada, event, 200)
    under_way = begin(ada, event)
    ada.post(under_way, "roll")
    sign_in(ada, asa)

    assert begin(asa, event) == under_way
    assert table(asa, event) == [(1, "Åsa", 200, [200, None])]


def test_a_game_whose_dice_nobody_saw_costs_no_attempt(olga, asa, ada):
    event = make(olga, rounds=1)
    join(event, Ada=ada)
    begin(ada, event)
    sign_in(ada, asa)

    score(asa, event, 200)
    assert table(asa, event) == [(1, "Åsa", 200, [200])]


def test_a_merge_of_two_entries_leaves_one_try_at_each_round(olga, asa, ada):
    event = make(olga)
    join(event, asa, Ada=ada)
    score(asa, event, 150)
    score(ada, event, 300, 250)
    sign_in(ada, asa)

    assert table(asa, event) == [(1, "Åsa", 400, [150, 250])]
    assert post(asa, event, "play").status_code == 400


@pytest.mark.parametrize("is_entered", [False, True])
def test_a_removed_guests_result_does_not_come_back_by_signing_in(olga, asa, ada, is_entered):
    event = make(olga, rounds=1)
    join(event, *[asa] * is_entered, Ada=ada)
    score(ada, event, 300)
    about(olga, event, ada, "remove")
    sign_in(ada, asa)
    post(asa, event, "join")

    assert post(asa, event, "play").status_code in (400, 403)
    assert [row[2] for row in table(olga, event)] == [0] * is_entered


def test_a_merge_changes_no_final_standings(olga, asa, ada):
    event = make(olga)
    join(event, asa, Ada=ada)
    score(asa, event, 150)
    score(ada, event, 300, 250)
    post(olga, event, "close")
    final = table(olga, event)
    sign_in(ada, asa)

    assert table(olga, event) == final


def test_results_outlive_an_account_without_its_name(olga, asa, ada):
    event = make(olga, rounds=1)
    join(event, olga, asa, Ada=ada)
    score(asa, event, 250)
    about(olga, event, asa, "rename", name="Åsa Berg")
    unused = make(olga)
    join(unused, olga)
    begin(olga, unused)
    for member in (asa, olga):
        delete_player(member.player)

    score(ada, event, 200)
    assert table(ada, event) == [(1, "A former player", 250, [250]), (2, "Ada", 200, [200])]
    assert "Olga" not in page(ada, event).text
    assert post(Person(), event, "close").status_code == 403
    assert list(Event.objects.all()) == [event]
    assert not Round.objects.filter(stage=None, attempts=None).exists()


def test_a_guest_who_waits_for_an_event_is_not_purged(olga, ada, clock):
    event = make(olga, starts_at="2027-09-01T12:00")
    join(event, Ada=ada)
    clock("2027-08-30T12:00")
    purge_idle_guests()
    assert table(olga, event)[0][1] == "Ada"


def test_the_download_has_entries_and_events_but_no_open_rounds_secret(olga):
    event = make(olga)
    join(event, olga)
    game = score(olga, event, 200)
    text = olga.client.get("/accounts/download/everything.json").getvalue().decode()

    events = json.loads(text)["events"]
    assert [each["title"] for each in events["organised"]] == ["Office cup"]
    assert events["entered"][0]["attempts"][0].items() >= {"game": game.pk, "total": 200}.items()
    assert not any(stage.round.secret in text for stage in event.programme)


def test_two_starts_at_once_make_one_attempt(transactional_db, olga, asa):
    event, twin = make(olga), Person()
    twin.client.force_login(asa.user)
    asa.player  # noqa: B018
    at_once(*(lambda each=each: join(event, each) for each in (asa, twin)))
    first, second = at_once(lambda: begin(asa, event), lambda: begin(twin, event))

    assert first == second
    assert (event.entrants.count(), Attempt.objects.count(), Go.objects.count()) == (1, 1, 1)


def test_two_joins_at_once_cannot_both_take_the_last_place(
    transactional_db, olga, ada, bo, monkeypatch
):
    monkeypatch.setattr("events.limits.MAX_ENTRANTS", 1)
    event = make(olga)
    answers = at_once(
        *(lambda each=each: post(each, event, "join", name="A") for each in (ada, bo))
    )
    assert sorted(answer.status_code for answer in answers) == [302, 403]


def test_a_merge_beside_a_start_gives_no_second_try(transactional_db, olga, asa, ada):
    event = make(olga, rounds=1)
    join(event, asa, Ada=ada)
    ada.post(begin(ada, event), "roll")
    guest, member = ada.player, asa.player
    at_once(lambda: merge(guest=guest, member=member), lambda: begin(asa, event))

    assert Go.objects.get().attempt == Attempt.objects.own().get()
    assert member.seats.filter(is_open=True).count() == 1
