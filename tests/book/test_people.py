"""Who a name stands for."""

import re

import pytest

from book import services
from book.selectors import names_to_offer
from tests.book.support import games, merge, night, page_of, rename, standings, tallies
from tests.scorepad.support import post, start_pad
from tests.support.races import at_once
from tests.support.tables import play_out

pytestmark = pytest.mark.postgres_too


def test_case_width_and_composition_make_no_other_person(ada):
    for name in ("åsa", "A\u030asa", "ÅSA", "Å\uff53a", "Asa"):
        night(ada, names=[start_pad(ada, names=[f" {name} "]).names[0]], total=10)
    assert games(ada) == {"Åsa": 4, "Asa": 1}


def test_a_seats_number_is_nobody_in_any_language(ada):
    night(ada, names=["Player 1", "spelare 2", "Pelaaja3", "Player One"], a=30, b=9, c=8, d=7)
    assert standings(ada) == {"Player One": [(1, 0, 7, 7)]}
    assert names_to_offer(ada.player) == ["Player One"]
    assert "Player One’s 7" in ada.client.get("/book/").text


def test_the_nameless_seats_of_a_game_can_be_named_afterwards(ada):
    game = play_out(ada.start("local", name_2="Bo"))
    assert games(ada) == {"Bo": 1}
    ada.client.post(f"/book/nights/{game.pk}/caption/", {"name_1": " Mormor "})
    assert games(ada) == {"Mormor": 1, "Bo": 1}
    assert names_to_offer(ada.player) == ["Mormor", "Bo"]


def test_namesakes_at_one_table_count_once_they_are_told_apart(ada):
    pad = night(ada, names=["Anna", "Bo", "anna"], a=30, b=20, c=10)
    assert games(ada) == {"Bo": 1}
    page = ada.client.get(f"/book/nights/{pad.pk}/").text
    assert "Tell them apart" in page
    assert rename(ada, "Bo", "Anna").status_code == 400
    post(ada, pad, "names", name_3="Little Anna")
    assert tallies(ada, "Anna") == {"Bo": (1, 0, 0), "Little Anna": (1, 0, 0)}


def test_a_merge_holds_for_later_nights_and_can_be_taken_back(ada):
    night(ada, Mormor=30, Bo=10)
    night(ada, Momor=10, Bo=20)
    assert merge(ada, "Mormor", "Momor").url == page_of("Mormor")
    night(ada, momor=20)
    assert standings(ada)["Mormor"] == [(3, 1, 30, 20)]
    assert tallies(ada, "Bo") == {"Mormor": (1, 0, 1)}
    assert names_to_offer(ada.player) == ["Mormor", "Bo"]
    assert merge(ada, "Mormor", "Momor").status_code == 302

    ada.client.post(f"{page_of('Mormor')}split/", {"spelling": "Momor"})
    assert games(ada) == {"Mormor": 1, "Bo": 2, "Momor": 2}


def test_merges_and_new_names_follow_on_from_each_other(ada):
    for name in "ABC":
        night(ada, **{name: 10})
    merge(ada, "B", "A")
    merge(ada, "C", "B")
    assert rename(ada, "C", "Dora").url == page_of("Dora")
    assert games(ada) == {"Dora": 3}
    assert "Dora" in ada.client.get(page_of("A")).text
    rename(ada, "Dora", "a")
    assert games(ada) == {"a": 3}


def test_two_who_sat_together_are_not_merged(ada):
    night(ada, Anna=20, Ana=10)
    night(ada, Annie=20)
    merge(ada, "Annie", "Ana")
    refused = merge(ada, "Anna", "Annie")
    assert (refused.status_code, "sat at the same table" in refused.text) == (400, True)
    assert games(ada) == {"Anna": 1, "Annie": 2}


def test_nobody_plays_against_themselves_when_both_spellings_sit_down(ada):
    night(ada, Anna=20)
    night(ada, Ana=10)
    merge(ada, "Anna", "Ana")
    night(ada, Ana=30, Anna=6)
    assert standings(ada) == {"Anna": [(3, 0, 20, 12)]}
    assert tallies(ada, "Anna") == {}
    rename(ada, "Anna", "Annika")
    assert standings(ada) == {"Annika": [(3, 0, 20, 12)]}


@pytest.mark.parametrize(
    ("name", "reason"),
    [("BO", "merge them"), (" ", "of their own"), ("Player 2", "of their own"), ("x" * 21, "20")],
)
def test_a_bad_new_name_is_refused_and_stays_in_the_form(ada, name, reason):
    night(ada, Anna=20, Bo=10)
    refused = rename(ada, "Anna", name)
    assert refused.status_code == 400
    assert reason in re.search(r'role="alert">(.*?)<', refused.text)[1]
    assert f'value="{name}"' in refused.text
    assert games(ada) == {"Anna": 1, "Bo": 1}


def test_the_name_of_someone_whose_nights_are_gone_is_free(ada):
    gone = night(ada, Old=10)
    rename(ada, "Old", "Older")
    post(ada, gone, "delete")
    night(ada, Anna=20)
    rename(ada, "Anna", "Old")
    night(ada, Older=10)
    assert games(ada) == {"Old": 1, "Older": 1}


def test_spellings_are_bounded(ada, monkeypatch):
    monkeypatch.setattr(services, "MOST_SPELLINGS", 2)
    night(ada, Anna=20)
    assert [rename(ada, "Anna", name).status_code for name in ("B", "C", "Anna")] == [302, 429, 302]


def test_people_are_offered_for_a_pad_and_a_game_but_only_to_their_keeper(ada, bo):
    night(ada, **{"<b>Mormor": 10})
    ada.start("local", name_1="Cy", name_2="Di")
    for page in ("/", "/scorepad/"):
        text = ada.client.get(page).text
        offered = re.search(r'<datalist id="people">(.*?)</datalist>', text)[1]
        assert re.findall(r'value="(.*?)"', offered) == ["Cy", "Di", "&lt;b&gt;Mormor"]
        assert re.search(r'<input[^>]*name="name_1"[^>]*list="people"', text)
        assert "Mormor" not in bo.client.get(page).text


@pytest.mark.django_db(transaction=True)
def test_opposite_merges_at_once_leave_one_person(ada):
    night(ada, Anna=20)
    night(ada, Ana=10)
    at_once(lambda: merge(ada, "Anna", "Ana"), lambda: merge(ada, "Ana", "Anna"))
    assert list(games(ada).values()) == [2]
