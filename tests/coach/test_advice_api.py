"""The advice API, and the calculator's page, which reads the same address."""

import json
from html import unescape
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.http import QueryDict
from hypothesis import given, settings
from hypothesis import strategies as st

from coach.forms import CalculatorForm, PositionForm
from coach.presenters import calculator_url
from tests.support.people import HTMX
from tests.support.tables import all_but
from yatzy import bots
from yatzy.game import Game
from yatzy.moves import move_for, play
from yatzy.position import Position
from yatzy.rules import CLASSIC, MAXI, RULES
from yatzy.sheet import Sheet
from yatzy.solver import advise

pytestmark = pytest.mark.django_db

API = "/api/v1/advice/"
EXAMPLE = {"rules": "classic", "dice": "1,1,6,6,6", "rolls_left": 2, "sheet": "ones:3,yatzy:50"}
CASES = json.loads((Path(__file__).parents[1] / "yatzy/solver/advice.json").read_text())


def as_text(filled):
    return ",".join(f"{key}:{points}" for key, points in filled.items())


def test_every_move_is_listed_best_first(client, django_assert_num_queries):
    with django_assert_num_queries(0):
        answer = client.get(API, EXAMPLE).json()
    moves = answer["moves"]
    assert answer["exact"] is True
    assert moves[0] == {"keep": [6, 6, 6], "expected": pytest.approx(323.3874, abs=0.002)}
    full_house = {"box": "full_house", "points": 25, "expected": pytest.approx(307.7655, abs=0.002)}
    assert full_house in moves
    assert len(moves) == 11 + 11
    assert moves == sorted(moves, key=lambda move: -move["expected"])


def test_the_reference_positions_are_all_answered(client):
    for case in CASES:
        query = {key: case[key] for key in ("rules", "dice", "rolls_left", "extra_yatzys")}
        answer = client.get(API, query | {"sheet": as_text(case["sheet"])}).json()
        moves, margin = answer["moves"], 0.002 if answer["exact"] else 1
        expected = [move["expected"] for move in case["moves"]]
        assert [move["expected"] for move in moves] == pytest.approx(expected, abs=margin)


def test_maxi_says_that_it_is_not_exact(client):
    answer = client.get(API, {"rules": "maxi", "dice": "112345", "rolls_left": 2}).json()
    assert answer["exact"] is False


@pytest.mark.parametrize(
    "typed",
    [
        {"dice": "11666"},
        {"dice": "1 1 6 6 6"},
        {"dice": " 6, 1, 6,1 ,6, "},
        {"dice": "1-1-6-6-6"},
        {"dice": "11 666"},
        {"dice": "1-1, 6-6-6", "sheet": "ones:\n3\nyatzy:  50"},
        {"dice": "1 - 1 - 6 - 6 - 6."},
        {"dice": "1.1.6.6.6"},
        {"dice": "1;1;6;6;6"},
        {"dice": "[1, 1, 6, 6, 6]"},
        {"dice": "⚀⚀⚅⚅⚅"},
        {"dice": "\u0661\u0661\u0666\u0666\u0666", "rolls_left": "\u0662"},
        {"sheet": "ones:3 yatzy:50"},
        {"sheet": "Ones 3; Yatzy = 50."},
        {"dice": "\uff11\uff11\uff16\uff16\uff16"},
        {"rules": " CLASSIC ", "sheet": " Ones : 3, YATZY:50,"},
        {"extra_yatzys": "", "rolls_left": " 02"},
    ],
)
def test_what_people_type_is_taken_as_they_mean_it(client, typed):
    assert client.get(API, EXAMPLE | typed).json() == client.get(API, EXAMPLE).json()


def test_sheets_and_boxes_go_by_their_names_too(client):
    keys = {"rules": "forced-classic", "sheet": "ones:3"}
    named = {"rules": "Forced Classic", "sheet": "Ones: 3"}
    assert client.get(API, EXAMPLE | named).json() == client.get(API, EXAMPLE | keys).json()
    expected = client.get(API, EXAMPLE | {"sheet": "three_of_a_kind:20,full_house:25"}).json()
    typed = {"sheet": "Three of a kind 20", "Full-house": 25}
    assert client.get(API, EXAMPLE | typed).json() == expected


def test_the_names_in_an_address_may_be_in_any_case(client):
    shouted = {name.upper(): value for name, value in EXAMPLE.items()}
    assert client.get(API, shouted).json() == client.get(API, EXAMPLE).json()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"sheet": "twos:7"}, "No dice score 7 in Twos. It can hold 0, 2, 4, 6, 8, 10."),
        ({"sheet": "chance:0"}, "It can hold 5–30."),
        ({"sheet": as_text(all_but(CLASSIC) | {"chance": 9})}, "The sheet is full"),
        ({"sheet": "tower:0"}, "Classic has no box called “tower”"),
        ({"sheet": "ones:3,ONES:2"}, "given twice"),
        ({"sheet": "ones:-1"}, "like ones:3"),
        ({"sheet": "ones -1"}, "like ones:3"),
        ({"sheet": "ones"}, "like ones:3"),
        ({"sheet": "x" * 1001}, "longer than 1000"),
        ({"rules": "forced-classic", "sheet": "ones:1,threes:3"}, "Twos is still open"),
        ({"rules": "poker"}, "no sheet called “poker”"),
        ({"dice": "1166"}, "5 dice, not 4"),
        ({"dice": "11667"}, "not “7”"),
        ({"dice": "3x6 2x1"}, "not “x”"),
        ({"dice": "116666", "unfinished": 1}, "5 dice, not 6"),
        ({"dice": "11,6,6,6"}, "not “11”"),
        ({"dice": "-1,1,6,6,6"}, "not “-1”"),
        ({"dice": "1166\0"}, "not “?”"),
        ({"rolls_left": 3}, "at most 2 throws"),
        ({"rolls_left": -1}, "throws left must be"),
        ({"rolls_left": "9" * 900}, "throws left must be"),
        ({"extra_roll": 1}, "An extra roll is one throw"),
        (
            {"rules": "maxi", "dice": "112345", "sheet": "ones:3", "rolls_left": 5},
            "more throws than could have been saved: with 1 box filled, at most 4",
        ),
        ({"sheet": "yatzy:0,sixes:30", "extra_yatzys": 1}, "only after a Yatzy has scored"),
        ({"sheet": "yatzy:50,sixes:30", "extra_yatzys": 2}, "at most 1"),
        ({"rules": "scandinavian", "extra_yatzys": 1}, "pays nothing for extra Yatzys"),
    ],
)
def test_an_impossible_position_is_a_400_that_names_the_cause(client, change, cause):
    answer, page = (client.get(path, EXAMPLE | change) for path in (API, "/calculator/"))
    assert answer.status_code == page.status_code == 400
    assert cause in answer.json()["error"]
    assert cause in unescape(page.text)


@pytest.mark.parametrize("name", ["rules", "dice", "rolls_left"])
def test_the_api_names_what_is_missing(client, name):
    answer = client.get(API, EXAMPLE | {name: ""})
    assert answer.status_code == 400
    assert f"{name}=" in answer.json()["error"]


def test_both_only_read(client):
    assert client.post(API).status_code == client.post("/calculator/").status_code == 405


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
@settings(max_examples=8)
@given(random=st.randoms(use_true_random=True))
def test_the_address_of_any_position_in_a_game_leads_back_to_it(rules, random):
    def lucky_dice(throw, count):
        alike = random.random() < 0.6
        return (random.randint(1, 6),) * count if alike else random.choices(range(1, 7), k=count)

    game = Game.new(rules)
    while not game.is_over:
        form = CalculatorForm(QueryDict(urlsplit(calculator_url(game.position)).query))
        assert form.is_valid(), form.errors
        assert form.position.sheet == game.position.sheet
        assert form.position == game.position or not game.position.dice
        game = play(game, move_for(game, bots.choose("easy", game.position)), lucky_dice)


def test_an_extra_roll_in_maxi_is_part_of_the_address():
    position = Position(Sheet.of(MAXI), (1, 2, 3, 4, 5, 6), 1, extra_roll=True)
    form = PositionForm(QueryDict(urlsplit(calculator_url(position)).query))
    assert form.is_valid()
    assert form.position == position


@given(st.sampled_from([*EXAMPLE, "extra_yatzys"]), st.text() | st.text("0123456,: onesyatz"))
def test_any_text_is_answered_or_refused(name, text):
    query = QueryDict(mutable=True)
    query.update({key: str(value) for key, value in EXAMPLE.items()} | {name: text})
    form = PositionForm(query)
    assert advise(form.position).moves if form.is_valid() else form.errors


def test_the_page_opens_empty_and_ranks_a_position(client):
    assert "rank every move" in client.get("/calculator/").text
    page = client.get("/calculator/", EXAMPLE).text
    assert "<b>Keep 6-6-6</b>: 52% for a fourth 6" in page
    assert page.count('<th scope="row">') == 22
    assert "2 boxes, 53 points" in page


def test_the_form_leads_to_the_short_address(client):
    fields = {"rules": "classic", "dice": "1 1 6 6 6", "rolls_left": 0, "ones": 3, "twos": ""}
    address = "/calculator/?rules=classic&dice=11666&rolls_left=0&sheet=ones:3"
    assert client.get("/calculator/", fields).url == f"{address}#answer"
    assert client.get("/calculator/", fields, headers=HTMX)["HX-Replace-Url"] == address


def test_a_refused_page_keeps_what_was_entered_as_text(client):
    page = client.get("/calculator/", {"dice": "<b>x", "sheet": "ones:3,twos:7"}).text
    assert 'value="&lt;b&gt;x"' in page
    assert "<option selected>3</option>" in page
    assert "<option selected>7</option>" in page
