import csv
import io

from events.models import Event
from events.selectors import trophies_of
from reviews.selectors import progress_of
from rulings.models import Ruling
from tests.events.support import (
    about,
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
from tests.support import results
from tests.support.people import Person


def test_only_the_organiser_may(olga, asa):
    event, other = make(olga), make(asa)
    join(event, asa)
    entrant = f"entrants/{event.entrants.get().pk}"
    on_entrant = [f"{entrant}/{act}" for act in ("rename", "remove", "let-back", "void", "restore")]

    for person in (asa, Person(), Person("Boss", is_staff=True, is_superuser=True)):
        for action in ("title", "joining", "extend", "close", *on_entrant):
            assert post(person, event, action).status_code == 403
        for part in ("organise/", "standings.csv", f"{entrant}/"):
            assert page(person, event, part).status_code == 403
    assert post(asa, other, f"{entrant}/remove").status_code == 404


def test_a_new_name_holds_in_this_event_only(olga, asa):
    event, other = make(olga), make(olga)
    join(event, asa)
    join(other, asa)
    about(olga, event, asa, "rename", name=" Åsa in sales ")
    assert [table(asa, each)[0][1] for each in (event, other)] == ["Åsa in sales", "Åsa"]

    assert about(olga, event, asa, "rename", name="x" * 21).status_code == 400
    about(olga, event, asa, "rename", name="")
    assert table(asa, event)[0][1] == "Åsa"


def test_a_removal_holds_until_it_is_undone(olga, asa):
    event = make(olga)
    join(event, asa)
    score(asa, event, 200)
    about(olga, event, asa, "remove")

    assert (table(olga, event), inbox(asa)) == ([], [])
    post(asa, event, "leave")
    assert [post(asa, event, action).status_code for action in ("join", "play")] == [403, 403]
    about(olga, event, asa, "let-back")
    assert table(olga, event) == [(1, "Åsa", 200, [200, None])]


def test_closed_joining_lets_those_who_are_in_play_on(olga, ada, bo):
    event = make(olga)
    join(event, Ada=ada)
    post(olga, event, "joining", open=0)

    assert post(bo, event, "join", name="Bo").status_code == 403
    join(event, olga)
    begin(ada, event)
    post(olga, event, "joining", open=1)
    join(event, Bo=bo)


def test_a_void_makes_a_round_0_and_moves_the_trophy(olga, asa, ada):
    event = make(olga, rounds=1)
    join(event, asa, Ada=ada)
    game = score(asa, event, 300)
    score(ada, event, 200)
    post(olga, event, "close")

    assert about(olga, event, asa, "void", round=1, reason=" ").status_code == 400
    assert about(olga, event, asa, "void", round=2, reason="Two phones").status_code == 400
    about(olga, event, asa, "void", round=1, reason="Two phones")

    assert table(ada, event) == [(1, "Ada", 200, [200]), (2, "Åsa", 0, [0])]
    assert [trophies_of(each.player).count() for each in (ada, asa)] == [1, 0]
    assert "The reason: Two phones" in asa.page(game).text
    assert "Two phones" not in ada.page(game).text + page(ada, event).text
    assert Ruling.objects.values_list("made_by", "mode").get() == ("Olga", "event")

    about(olga, event, asa, "restore", round=1)
    assert [trophies_of(each.player).count() for each in (ada, asa)] == [0, 1]


def test_a_void_by_staff_counts_too_and_is_theirs_to_lift(olga, asa, ada):
    event = make(olga, rounds=1)
    join(event, asa, Ada=ada)
    game = score(asa, event, 300)
    score(ada, event, 200)
    post(olga, event, "close")
    results.void(game, "A solver")

    assert about(olga, event, asa, "restore", round=1).status_code == 400
    assert page(ada, event).context["winners"] == ["Ada"]
    assert [trophies_of(each.player).count() for each in (ada, asa)] == [1, 0]


def test_a_voided_attempt_gives_no_new_one_and_holds_up_no_other(olga, asa):
    event = make(olga)
    join(event, asa)
    begin(asa, event)
    about(olga, event, asa, "void", round=1, reason="Looked over a shoulder")

    assert inbox(asa) == ["Round 2 of Office cup is open."]
    score(asa, event, 200)
    assert table(asa, event) == [(1, "Åsa", 200, [0, 200])]


def test_an_extension_keeps_the_last_round_open_and_hidden_but_reopens_none(olga, asa, clock):
    event = make(olga, schedule="daily")
    join(event, asa)
    clock("2027-03-23T13:00")
    game = really_play(asa, event)

    assert post(olga, event, "extend", ends_at="2027-03-24T09:00").status_code == 400
    post(olga, event, "extend", ends_at="2027-03-26T18:00", zone="Europe/Helsinki")
    clock("2027-03-26T15:59")
    closes = [each["closes_at"][:16] for each in api(asa, event)["rounds"]]
    assert closes == ["2027-03-23T12:00", "2027-03-26T16:00"]
    assert (olga.page(game).status_code, asa.record(game)["secret"]) == (403, None)
    assert progress_of(asa.player, is_own=False).accuracies == []

    clock("2027-03-26T16:00")
    assert post(olga, event, "extend", ends_at="2027-04-01T09:00").status_code == 409
    assert olga.record(game)["secret"] == game.secret
    assert progress_of(asa.player, is_own=False).accuracies != []


def test_rounds_that_never_opened_are_not_missed(olga, asa, clock):
    event = make(olga, schedule="daily")
    join(event, asa)
    post(olga, event, "close")
    ended = api(asa, event)
    clock("2027-03-30T12:00")
    post(olga, event, "close")

    assert api(asa, event) == ended
    assert table(asa, event) == [(1, "Åsa", 0, [0, None])]


def test_the_csv_has_every_round(olga, asa):
    event = make(olga, title='Åsa’s "cup"\r\n', dropped=1)
    join(event, asa)
    score(asa, event, 200, 210)
    response = page(olga, event, "standings.csv")

    (row,) = csv.DictReader(io.StringIO(response.content.decode("utf-8-sig")))
    wanted = {"place": "1", "name": "Åsa", "total": "210", "round_1": "200", "dropped": "1"}
    assert wanted.items() <= row.items()
    assert response["Content-Disposition"].endswith("%C3%A5sas-cup.csv")


def test_staff_can_rename_and_close(olga):
    event, boss = make(olga), Person("Boss", is_staff=True, is_superuser=True)
    form = f"/admin/events/event/{event.pk}/change/"
    assert "Office cup" in boss.client.get("/admin/events/event/?q=olga").text

    boss.client.post(form, {"title": " Tidy  title "})
    assert (Event.objects.get().title, api(olga, event)["status"]) == ("Tidy title", "open")
    boss.client.post(form, {"title": "Tidy title", "end_now": "on"})
    assert api(olga, event)["status"] == "closed"
    assert Person("Ed", is_staff=True).client.post(form, {"title": "Mine"}).status_code == 403
