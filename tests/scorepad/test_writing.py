import pytest
from django.utils.html import escape

from coach.wording import reason_for
from games.models import Game
from scorepad.models import ScorePad
from tests.scorepad.support import post, start_pad, stored, totals
from tests.support.people import Person
from tests.support.races import at_once
from yatzy.position import Keep, Position
from yatzy.rules import CLASSIC
from yatzy.sheet import Sheet


def test_a_score_by_pick_and_by_dice(ada, pad):
    assert post(ada, pad, "write", cell="0:threes", points=9).url == pad.get_absolute_url()
    answer = post(ada, pad, "write", htmx=True, cell="1:full_house", dice=" 2, 2,6 6 6").text
    assert answer.startswith('<div id="pad"')
    assert "Bo scored 25 in Full house." in answer
    assert "Ada to roll." in answer
    assert totals(pad) == [9, 25]


def test_correcting_emptying_and_undoing(ada, pad):
    post(ada, pad, "write", cell="0:threes", points=9)
    answer = post(ada, pad, "write", htmx=True, cell="0:threes", points=12)
    assert "Corrected: Ada has 12 in Threes." in answer.text
    assert "Emptied Threes for Ada." in post(ada, pad, "erase", htmx=True, cell="0:threes").text
    assert totals(pad) == [0, 0]
    post(ada, pad, "undo")
    assert totals(pad) == [12, 0]
    assert "nothing to undo" in post(ada, pad, "undo").text


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"points": 7}, "It can hold 0, 2, 4, 6, 8, 10."),
        ({"points": -2}, "small whole number"),
        ({"points": "9" * 5000}, "small whole number"),
        ({"points": "two"}, "small whole number"),
        ({}, "played with 5 dice"),
        ({"dice": "2222"}, "played with 5 dice"),
        ({"dice": "222222"}, "played with 5 dice"),
        ({"dice": "2227٢"}, "played with 5 dice"),
        ({"dice": "22\0"}, "Null characters"),
        ({"points": 2, "throws": 4}, "1 to 3 throws"),
        ({"points": 2, "throws": 0}, "1 to 3 throws"),
        ({"points": 2, "cell": "2:twos"}, "no such player"),
        ({"points": 2, "cell": "-1:twos"}, "no such player"),
        ({"points": 2, "cell": "0:castle"}, "no such box"),
        ({"points": 2, "cell": "0:"}, "Choose a box"),
        ({"points": 2, "version": "x"}, "version"),
    ],
)
def test_a_bad_entry_is_refused_with_the_reason(ada, pad, fields, reason):
    fields = {"cell": "0:twos"} | fields
    response = post(ada, pad, "write", **fields)
    assert response.status_code == 400
    assert reason in response.text
    assert post(ada, pad, "draft", **fields).status_code in (200, 400)
    assert stored(pad).version == 0


@pytest.mark.postgres_too
def test_two_entries_at_once_write_one(transactional_db):
    ada = Person()
    pad = start_pad(ada)

    def write():
        return post(ada, pad, "write", version=0, cell="0:twos", points=4).status_code

    assert sorted(at_once(write, write)) == [302, 409]


@pytest.mark.parametrize("action", ["write", "erase", "move", "undo", "names", "again", "delete"])
def test_a_follower_can_only_watch(ada, bo, pad, action):
    post(ada, pad, "write", cell="0:twos", points=4)
    start_pad(bo)
    assert post(bo, pad, action, cell="0:twos", points=6, name_1="Cy").status_code == 403
    assert (stored(pad).version, totals(pad)) == (1, [4, 0])
    page = bo.client.get(pad.get_absolute_url(), {"cell": "0:twos"}).text
    assert "Ada scored 4 in Twos." in page
    assert 'name="cell"' not in page


def test_a_poll_costs_one_query_until_the_pad_changes(ada, bo, pad, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert bo.client.get(pad.get_absolute_url(), {"since": 0}).status_code == 204
    post(ada, pad, "write", cell="0:twos", points=4)
    assert bo.client.get(pad.get_absolute_url(), {"since": 0}).status_code == 200


def test_hops_advises_by_the_throws_that_are_left(ada, pad):
    dice = (1, 1, 6, 6, 6)
    early = post(ada, pad, "draft", cell="0:", dice="11666", throws=1)
    assert escape(reason_for(Position(Sheet.of(CLASSIC), dice, 2), Keep((6, 6, 6)))) in early.text
    assert "dice=666&amp;throws=2" in early.text
    late = post(ada, pad, "draft", cell="0:", dice="11666", throws=3).context["entry"]["scored"]
    assert "Full house" in late.advice
    assert not late.throw_again
    assert stored(pad).version == 0


def test_hops_counts_saved_throws(ada):
    pad = start_pad(ada, "maxi", ["Ada"])
    post(ada, pad, "write", cell="0:sixes", points=24, throws=1)
    entry = post(ada, pad, "draft", cell="0:", dice="112356", throws=3).context["entry"]
    assert list(entry["throw_choices"]) == [1, 2, 3, 4, 5]
    assert entry["scored"].throw_again


def test_a_joker_in_the_wrong_box_is_explained_and_the_right_one_offered(ada, pad):
    post(ada, pad, "write", cell="0:yatzy", points=50)
    verdict = post(ada, pad, "draft", cell="0:chance", dice="44444").context["entry"]["scored"]
    assert "its own top box" in verdict.problem
    assert (verdict.chosen.cell, verdict.others) == ("0:fours", [])
    answer = post(ada, pad, "write", htmx=True, cell="0:fours", dice="44444")
    assert "Extra Yatzy: 100 more!" in answer.text


def test_a_full_pad_names_the_winners_makes_no_game_and_leads_to_the_next(ada, bo, pad):
    for box in CLASSIC.boxes:
        for player in (0, 1):
            post(ada, pad, "write", cell=f"{player}:{box.key}", dice="12346")
    assert "A tie at 62: Ada, Bo!" in ada.client.get(pad.get_absolute_url(), {"cell": "0:"}).text
    assert "Bo wins with 63!" in post(ada, pad, "write", htmx=True, cell="1:ones", points=2).text
    assert not Game.objects.exists()

    next_url = post(ada, pad, "again").url
    assert post(ada, pad, "again").url == next_url
    assert next_url in bo.client.get(pad.get_absolute_url()).text
    assert ScorePad.objects.get(version=0).names == ["Ada", "Bo"]


def test_renaming_and_deleting(ada, pad):
    post(ada, pad, "names", name_1="", name_2=" Bodil ", name_3="Cy")
    assert stored(pad).names == ["Ada", "Bodil"]
    post(ada, pad, "delete")
    assert ada.client.get(pad.get_absolute_url()).status_code == 404
    assert ada.client.post(f"{pad.get_absolute_url()}undo/").status_code == 404
