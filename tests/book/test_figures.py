"""The book says what the sheets say, whatever is done to them."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from book.selectors import book_of
from games.models import Game, Seat
from scorepad.models import ScorePad
from scorepad.services import purge_old_pads
from tests.book.support import games, night, page_of, share, standings, tallies
from tests.releases.visiting import words_of
from tests.scorepad.support import post, start_pad, stored
from tests.support.tables import play_out
from yatzy.rules import CLASSIC

pytestmark = pytest.mark.postgres_too


def test_games_wins_best_and_mean_with_a_tie_and_a_game_alone(ada):
    night(ada, Mormor=30, Bo=20, Cy=10)
    night(ada, Mormor=15, Bo=15, Cy=9)
    night(ada, Bo=28)
    night(ada, "maxi", Mormor=7, Bo=8)
    assert standings(ada) == {
        "Mormor": [(2, 2, 30, 22.5), (1, 0, 7, 7)],
        "Bo": [(3, 1, 28, 21), (1, 1, 8, 8)],
        "Cy": [(2, 0, 10, 9.5)],
    }
    assert tallies(ada, "Bo") == {"Mormor": (1, 1, 1), "Cy": (2, 0, 0)}
    page = words_of(ada.client.get(page_of("Mormor")).text)
    assert "Classic Games 2 Wins 2 Best 30 Mean 22.5" in page
    assert "Mormor 1–1 Bo and 1 tie" in page


def test_rules_that_play_alike_are_counted_together_and_others_apart(ada):
    night(ada, "forced-scandinavian", Bo=10)
    night(ada, "scandinavian", "bonus_at:42,order:forced", Bo=20)
    night(ada, "scandinavian", "bonus:25", Bo=30)
    assert standings(ada) == {"Bo": [(2, 0, 20, 15), (1, 0, 30, 30)]}
    for page in ("/book/", page_of("Bo")):
        assert "The bonus is 25 points, not 50." in ada.client.get(page).text


def test_a_record_names_its_night_and_all_who_share_it(ada):
    first = night(ada, Mormor=30, Bo=20)
    night(ada, Mormor=5, Bo=30)
    caption = {"title": "Christmas 2020", "date": "2020-12-24"}
    ada.client.post(f"/book/nights/{first.pk}/caption/", caption)
    page = words_of(ada.client.get("/book/").text)
    assert "Classic Mormor’s 30, Christmas 2020 Bo’s 30, " in page
    assert "2 games since 2020" in page


def test_a_correction_a_move_and_undo_all_reach_the_book(ada):
    pad = night(ada, Ada=20, Bo=10)
    post(ada, pad, "write", cell="1:chance", points=25)
    assert standings(ada) == {"Ada": [(1, 0, 20, 20)], "Bo": [(1, 1, 25, 25)]}
    post(ada, pad, "move", cell="1:chance", to="0:chance")
    assert tallies(ada, "Ada") == {"Bo": (1, 0, 0)}
    post(ada, pad, "undo")
    post(ada, pad, "names", name_1="Cy", up=1)
    assert standings(ada) == {"Cy": [(1, 0, 20, 20)], "Bo": [(1, 1, 25, 25)]}


def test_a_pad_that_is_opened_again_is_kept_and_counts_under_its_first_date(ada, time_machine):
    pad, day = night(ada, Ada=20, Bo=10), timezone.localdate()
    post(ada, pad, "erase", cell="1:chance")
    time_machine.move_to(timezone.now() + timedelta(days=200))
    purge_old_pads()
    assert standings(ada) == {}
    assert pad.get_absolute_url() in ada.client.get("/book/").text
    assert ada.client.get(f"/book/nights/{pad.pk}/").url == pad.get_absolute_url()
    post(ada, pad, "write", cell="1:chance", points=21)
    assert [each.date for each in book_of(ada.player).nights] == [day]


def test_one_who_left_early_has_played_and_lost_but_has_no_mean(ada):
    pad = night(ada, Ada=5, Bo=6)
    post(ada, pad, "names", joiner="Cy")
    assert standings(ada) == {}
    post(ada, pad, "write", cell="2:yatzy", points=50)
    post(ada, pad, "names", leave=2)
    assert standings(ada)["Cy"] == [(1, 0, None, None)]
    assert tallies(ada, "Ada") == {"Bo": (0, 0, 1), "Cy": (1, 0, 0)}
    assert "Bo’s 6, " in ada.client.get("/book/").text
    assert ada.client.get(page_of("Cy")).status_code == 200

    post(ada, pad, "names", back=2)
    for box in CLASSIC.boxes:
        if box.key != "yatzy":
            post(ada, pad, "write", cell=f"2:{box.key}", points=6 if box.key == "chance" else 0)
    assert standings(ada)["Cy"] == [(1, 1, 56, 56)]


def test_a_pad_that_was_left_blank_is_no_night(ada):
    pad = start_pad(ada, names=["Ada"])
    post(ada, pad, "names", leave=0)
    assert stored(pad).state.is_finished
    assert stored(pad).finished_at is None
    assert pad.pk not in ada.client.get("/").text


def test_only_finished_games_around_the_keepers_own_device_join(ada, bo):
    night(ada, Mormor=30)
    game = play_out(ada.start("local", name_1="mormor", name_2="Bo"))
    ada.post(ada.start("local", name_1="Cy", name_2="Di"), "give-up")
    play_out(bo.start("local", name_1="Eve", name_2="Bo"))
    online = bo.start("online", name="Fia")
    ada.post(online, "join", name="Gus")
    play_out(online)
    assert games(ada) == {"Mormor": 2, "Bo": 1}
    assert standings(ada)["Bo"][0][2] == game.state.seats[1].sheet.total
    url = f"/book/nights/{game.pk}/"
    assert url in ada.page(game).text
    assert url not in bo.page(game).text
    chances = " ".join(str(seat.sheet["chance"]) for seat in game.state.seats)
    assert f"Chance {chances}" in words_of(ada.client.get(url).text)


def test_a_thousand_nights_cost_no_more_queries_than_two(ada):
    pad = night(ada, Ada=20, Bo=10)
    game = play_out(ada.start("local", name_1="Ada", name_2="Cy"))
    link = share(ada)
    pages = ["/", "/scorepad/", "/book/", "/book/nights.csv", page_of("Ada"), link]
    pages += [f"/book/nights/{each.pk}/" for each in (pad, game)]

    def counts():
        found = []
        for page in pages:
            with CaptureQueriesContext(connection) as queries:
                assert ada.client.get(page).status_code == 200
            found.append(len(queries))
        return found

    def copy(row, **changes):
        fields = {field.attname: getattr(row, field.attname) for field in row._meta.fields}
        del fields["id"]
        return type(row)(**fields | changes)

    before = counts()
    ScorePad.objects.bulk_create(copy(pad, names=["Ada", f"Guest {n}"]) for n in range(800))
    copies = Game.objects.bulk_create(copy(game) for _ in range(198))
    Seat.objects.bulk_create(copy(seat, game_id=it.pk) for it in copies for seat in game.seating)
    assert counts() == before
    assert games(ada)["Ada"] == 1000
    assert ada.client.get("/book/?page=84").text.count('class="card snapshot"') == 4
