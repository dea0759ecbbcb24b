"""A pad under house rules."""

import re
from html import unescape
from random import Random

import pytest

from scorepad import services
from scorepad.models import ScorePad
from tests.scorepad.support import post, stored
from yatzy.house import rules_of
from yatzy.sheet import Sheet


def start(person, rules, house):
    return person.client.post("/scorepad/", {"rules": rules, "house": house, "name_1": "Ada"})


def started(person, rules, house):
    return ScorePad.objects.get(pk=start(person, rules, house).url.split("/")[-2])


def test_a_pad_keeps_its_rules_shows_them_to_all_and_plays_them_again(ada, bo):
    pad = started(ada, "maxi", " Bonus_at:75, bonus:50,saved_throws:on")
    assert pad.house == "bonus:50,bonus_at:75"
    for person in (ada, bo):
        assert "The bonus is 50 points, not 100." in person.client.get(pad.get_absolute_url()).text
    post(ada, pad, "again")
    assert stored(pad).rematch.house == pad.house
    assert ada.client.get("/scorepad/").context["form"].chosen_value == f"maxi,{pad.house}"


@pytest.mark.parametrize("house", ["joker:free", "bonus:1,bonus:2", "yatzy:off", "tower:10"])
def test_wrong_rules_are_named_and_the_names_kept(ada, house):
    refused = start(ada, "scandinavian", house)
    assert refused.status_code == 400
    assert house.partition(":")[0] in re.search(r'role="alert">(.*?)<', refused.text)[1]
    assert 'value="Ada"' in refused.text
    assert not ScorePad.objects.exists()


def test_a_keeper_has_only_so_many_sets(ada, monkeypatch):
    monkeypatch.setattr(services, "MOST_HOUSE_RULES", 1)
    houses = ("bonus:1", "bonus:2", "bonus:1", "")
    assert [start(ada, "classic", house).status_code for house in houses] == [302, 429, 302, 302]


@pytest.mark.parametrize(
    ("key", "house"),
    [
        ("scandinavian", "yatzy:50+dice,alike:on,saved_throws:on,one_pair:off"),
        ("maxi", "order:top_first,bonus:0,tower:off,castle:10+dice,saved_throws:off"),
        ("classic", "joker:free,extra_yatzy:0,full_house:5+dice"),
        ("classic", "joker:scored,order:top_first,chance:off"),
        ("forced-classic", "joker:none,bonus_at:1"),
    ],
)
def test_a_whole_pad_opens_at_every_step_and_agrees_with_the_engine(ada, key, house):
    pad, random = started(ada, key, house), Random(house)
    url, sheet = pad.get_absolute_url(), Sheet.of(rules_of(key, house))
    while not sheet.is_full:
        faces = random.sample(range(1, 7), random.choice([1, 1, 2, 5]))
        dice = tuple(random.choices(faces, k=sheet.rules.dice))
        options, typed = sheet.options(dice), "".join(map(str, dice))
        box = "yatzy" if options.get("yatzy") else random.choice(sorted(options))
        asked = ada.client.get(url, {"cell": "0:", "dice": typed, "throws": 3}).text
        assert set(re.findall(r'value="0:(\w+)"', asked.partition("<dialog")[2])) == set(options)
        offered = set(re.findall(r'id="cell-0-(\w+)"', asked)) - set(sheet.filled)
        assert offered == {each.key for each in sheet.next_boxes}
        assert post(ada, pad, "write", cell=f"0:{box}", dice=typed).status_code == 302
        sheet = sheet.fill(box, dice)
        assert ada.client.get(url, {"cell": f"0:{box}"}).status_code == 200
    assert ada.client.get(url, {"cell": "0:ones", "to": "0:"}).status_code == 200
    assert f"Ada scored {sheet.total}." in unescape(ada.client.get(url).text)
    assert f"<b>{sheet.total}</b>" in ada.client.get(f"/book/nights/{pad.pk}/").text
