"""Mending a pad on the site: what is said, what can be undone, and what is sent twice."""

from types import SimpleNamespace

import pytest

from scorepad.models import ScorePad
from tests.scorepad.support import post, start_pad, stored, totals


def write(person, pad, *entries):
    for cell, score in entries:
        field = "points" if isinstance(score, int) else "dice"
        assert post(person, pad, "write", cell=cell, **{field: score}).status_code == 302


def panel(person, pad, **query):
    context = person.client.get(pad.get_absolute_url(), query).context
    return SimpleNamespace(**(context["move"] or context["entry"]))


def news(person, pad, action, **fields):
    return post(person, pad, action, htmx=True, **fields).context["news"]


def test_a_move_and_a_swap_are_said_and_undone(ada, bo, pad):
    write(ada, pad, ("0:threes", 12), ("1:chance", 20))
    said = news(ada, pad, "move", cell="0:threes", to="0:fours")
    assert said == "Moved: Ada has 12 in Fours."
    assert said in bo.client.get(pad.get_absolute_url()).text
    said = news(ada, pad, "move", cell="0:fours", to="1:chance")
    assert said == "Moved: Bo has 12 in Chance. Moved: Ada has 20 in Fours."
    post(ada, pad, "undo")
    assert totals(pad) == [12, 20]


def test_the_boxes_for_a_move_show_their_points_or_lead_on_to_a_score(ada, pad):
    write(ada, pad, ("0:threes", 12), ("0:ones", 1), ("0:sixes", 6))
    targets = {target.cell: target for target in panel(ada, pad, cell="0:threes", to="0:").targets}
    assert targets["0:fours"].points == "12"
    assert targets["0:sixes"].note == "Swaps with 6."
    assert targets["0:full_house"].query == "cell=0%3Athrees&to=0%3Afull_house"
    assert not targets.keys() & {"0:ones", "0:threes"}
    picks = panel(ada, pad, cell="0:threes", to="0:full_house").picks
    assert [pick.value for pick in picks.plain] == ["0", "25"]
    post(ada, pad, "move", cell="0:threes", to="0:full_house", points=25)
    assert totals(pad) == [32, 0]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"to": ""}, "Choose a box"),
        ({"to": "1:"}, "Choose a box"),
        ({"to": "2:ones"}, "no such player"),
        ({"to": "1:castle"}, "no such box"),
        ({"to": "0:threes"}, "already in that box"),
        ({"to": "0:ones"}, "No dice give 12"),
        ({"to": "0:ones", "dice": "11"}, "played with 5 dice"),
        ({"cell": "1:ones", "to": "0:ones"}, "nothing to move"),
    ],
)
def test_a_bad_move_is_refused(ada, pad, fields, reason):
    write(ada, pad, ("0:threes", 12))
    response = post(ada, pad, "move", **{"cell": "0:threes"} | fields)
    assert (response.status_code, stored(pad).version) == (400, 1)
    assert reason in response.text


def test_a_score_against_the_rules_leaves_its_panel_open(ada, pad):
    write(ada, pad, ("0:yatzy", 50))
    response = post(ada, pad, "write", cell="0:chance", dice="44444")
    assert (response.status_code, response.context["entry"]["dice"]) == (400, "44444")


def test_an_emptied_turn_is_written_again_in_its_place(ada):
    pad = start_pad(ada, "maxi", ["Ada"])
    post(ada, pad, "write", cell="0:threes", points=12, throws=1)
    post(ada, pad, "write", cell="0:twos", points=4, throws=5)
    post(ada, pad, "erase", cell="0:threes")
    entry = panel(ada, pad, cell="0:fours")
    assert (entry.note, entry.throws) == ("This takes the turn that was emptied.", 1)
    post(ada, pad, "write", cell="0:fours", points=12, throws=1)
    assert stored(pad).state.saved_throws(0) == 0


def test_a_joker_is_marked_and_its_hundred_never_goes_silently(ada, bo, pad):
    write(ada, pad, ("0:fours", 8), ("0:yatzy", 50), ("0:large_straight", "44444"))
    assert "<small>joker</small>" in bo.client.get(pad.get_absolute_url()).text
    entry = panel(ada, pad, cell="0:large_straight")
    assert entry.note == "It holds a joker of 40 now."
    assert [(pick.value, pick.bonus, pick.is_current) for pick in entry.picks.plain] == [
        ("0", "−100", False),
        ("40", "−100", False),
    ]
    assert [(pick.points, pick.is_current) for pick in entry.picks.jokers] == [("40+100", True)]
    lost = "Ada loses 100 for extra Yatzys."
    assert entry.mending.about_erasing == f"If it is emptied: {lost}"
    assert panel(ada, pad, cell="0:large_straight", dice="12345").scored.effects == lost
    said = news(ada, pad, "write", cell="0:large_straight", points=40)
    assert said == f"Corrected: Ada has 40 in Large straight. {lost}"
    post(ada, pad, "undo")
    assert news(ada, pad, "move", cell="0:yatzy", to="1:yatzy") == (
        f"Moved: Bo has 50 in Yatzy. {lost} By the joker rule, Ada now has 0 in Large straight."
    )


def test_the_top_bonus_never_goes_silently(ada, pad):
    write(ada, pad, ("0:sixes", 30), ("0:fives", 25), ("0:fours", 8))
    picks = panel(ada, pad, cell="0:fours").picks.plain
    assert [pick.bonus for pick in picks] == ["−35", "−35", "", "", "", ""]
    for action, fields in [("write", {"points": 4}), ("erase", {}), ("move", {"to": "1:fours"})]:
        said = news(ada, pad, action, cell="0:fours", **fields)
        assert said.endswith(". Ada loses the bonus of 35.")
        post(ada, pad, "undo")


def test_a_change_that_is_sent_again_is_never_said_to_have_failed(ada, pad):
    def send(action, version, **fields):
        return post(ada, pad, action, version=version, **fields)

    changes = [
        ("write", {"cell": "0:twos", "points": 4}),
        ("move", {"cell": "0:twos", "to": "0:fours"}),
        ("erase", {"cell": "0:fours"}),
        ("undo", {}),
        ("names", {"joiner": "Cy"}),
    ]
    for version, (action, fields) in enumerate(changes):
        assert send(action, version, **fields).status_code == 302
        again = send(action, version, **fields)
        assert again.status_code == 409
        assert "That had already gone through." in again.text
    assert totals(pad) == [4, 0, 0]
    much_later = send("write", 0, cell="0:twos", points=4)
    assert much_later.status_code == 409
    assert "nothing was written" not in much_later.text


def test_dice_survive_a_pad_that_changed_under_them(ada, pad):
    write(ada, pad, ("0:ones", 1))
    response = post(ada, pad, "write", version=0, cell="1:twos", dice="22345")
    assert response.status_code == 409
    assert "nothing was written" in response.text
    assert response.context["entry"]["dice"] == "22345"


def test_no_form_leaves_an_address_that_cannot_be_opened(ada, pad):
    url = pad.get_absolute_url()
    for action in ("draft", "write", "erase", "move", "undo", "again", "delete"):
        assert ada.client.get(f"{url}{action}/").url == url
    assert ScorePad.objects.get().version == 0
    tapped = post(ada, pad, "draft", cell="0:twos", dice="22", redirect=1).url
    assert tapped == f"{url}?cell=0%3Atwos&dice=22"
    assert ada.client.get(tapped).context["back"] == tapped
