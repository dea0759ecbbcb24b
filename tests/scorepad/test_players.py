"""Names, and players who join, leave and change places."""

import pytest

from tests.scorepad.support import post, start_pad, stored, totals
from yatzy.rules import CLASSIC


def line(person, pad):
    context = person.client.get(pad.get_absolute_url()).context
    return f"{context['headline']} {context['news']}"


def table(pad):
    return dict(zip(stored(pad).names, totals(pad), strict=True))


def test_bots_names_are_free_and_namesakes_are_told_apart(ada):
    pad = start_pad(ada, names=["Anna", "Pebble", "anna", "Alexandra", "Alexander"])
    post(ada, pad, "names", name_2="Hops")
    post(ada, pad, "write", cell="2:ones", points=3)
    page = ada.client.get(pad.get_absolute_url())
    names = [player.name for player in page.context["players"]]
    assert names == ["Anna (1)", "Hops", "anna (3)", "Alexandra", "Alexander"]
    assert page.text.count('<span class="name-tail">ra</span>') == 3, "A tab and two column heads."
    for player in (4, 3, 1, 0):
        post(ada, pad, "write", cell=f"{player}:ones", points=1)
    for player in range(5):
        post(ada, pad, "names", leave=player)
    assert line(ada, pad).startswith("anna (3) wins with 3!")


@pytest.mark.parametrize(
    ("fields", "said", "after"),
    [
        ({"joiner": " Di "}, "Cy to roll. Di joined.", {"Ada": 0, "Bo": 2, "Cy": 0, "Di": 0}),
        ({"up": 1}, "Ada to roll. Bo and Ada changed places.", {"Bo": 2, "Ada": 0, "Cy": 0}),
        ({"leave": 1}, "Cy to roll. Bo has left.", {"Ada": 0, "Bo": 2, "Cy": 0}),
        ({"leave": 0}, "Cy to roll. Ada has left.", {"Bo": 2, "Cy": 0}),
    ],
)
def test_each_change_is_said_and_can_be_undone(ada, bo, fields, said, after):
    pad = start_pad(ada, names=["Ada", "Bo", "Cy"])
    post(ada, pad, "write", cell="1:ones", points=2)
    before = stored(pad).state
    assert post(ada, pad, "names", **fields).status_code == 302
    assert line(bo, pad) == said
    assert list(table(pad).items()) == list(after.items())
    post(ada, pad, "names", **{f"name_{list(after).index('Bo') + 1}": "Bodil"})
    post(ada, pad, "undo")
    assert (stored(pad).state, stored(pad).names) == (before, ["Ada", "Bodil", "Cy"])


def test_a_pad_with_a_leaver_ends_with_true_places(ada, pad):
    post(ada, pad, "write", cell="1:yatzy", points=50)
    post(ada, pad, "names", leave=1)
    for box in CLASSIC.boxes:
        post(ada, pad, "write", cell=f"0:{box.key}", points=5 if box.key == "chance" else 0)
    assert line(ada, pad) == (
        "Ada wins with 5! Ada scored 5 in Chance. Whoever left early places last."
    )
    next_pad = ada.client.get(post(ada, pad, "again").url).context
    assert [player.name for player in next_pad["players"]] == ["Ada"]
    post(ada, pad, "names", back=1)
    assert line(ada, pad) == "Bo to roll. Bo is back."


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"name_2": "x" * 21}, "at most 20 characters"),
        ({"joiner": "Seventh"}, "room for 6 players"),
        ({"leave": 6}, "no such player"),
        ({"up": "x"}, "no such player"),
        ({"up": 1, "leave": 2}, "one change at a time"),
    ],
)
def test_a_refusal_keeps_every_edit_at_an_address_that_opens(ada, fields, reason):
    pad = start_pad(ada, names="ABCDEF")
    response = post(ada, pad, "names", name_1="Adele", **fields)
    assert (response.status_code, stored(pad).names) == (400, list("ABCDEF"))
    assert reason in response.text
    for name in {"name_1", "name_2", "joiner"} & {"name_1", *fields}:
        assert f'name="{name}" value="{fields.get(name, "Adele")}"' in response.text
    assert ada.client.get(response.request["PATH_INFO"]).status_code == 200


def test_an_edit_follows_its_player_when_the_seats_changed_meanwhile(ada, pad):
    post(ada, pad, "names", up=1)
    typed = {"name_1": "Adele", "initial-name_1": "Ada", "name_2": "Bo", "initial-name_2": "Bo"}
    response = post(ada, pad, "names", version=0, joiner="Cy", **typed)
    assert (response.status_code, stored(pad).names) == (409, ["Bo", "Ada"])
    form = response.context["form"]
    assert [form[name].value() for name in ("name_1", "name_2", "joiner")] == ["Bo", "Adele", "Cy"]


def test_only_names_can_be_changed_without_a_version(ada, bo, pad):
    url = f"{pad.get_absolute_url()}names/"
    assert ada.client.post(url, {"name_1": "Adele"}).url == pad.get_absolute_url()
    assert ada.client.post(url, {"joiner": "Cy"}).status_code == 400
    assert stored(pad).names == ["Adele", "Bo"]
    assert bo.client.get(url).url == pad.get_absolute_url()
