import re

import pytest

from core.box_pictures import picture_of
from yatzy.boxes import Groups, Straight
from yatzy.rules import RULES


def marks(picture):
    return {stroke.ink: stroke.path.count("M") for stroke in picture}


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_every_bottom_box_has_a_picture_of_its_own(rules):
    pictures = {box: picture_of(box.needs, rules.dice) for box in rules.boxes}
    bottom = [picture for box, picture in pictures.items() if not box.is_top]
    assert [bool(picture) for picture in pictures.values()] == [not box.is_top for box in pictures]
    assert len(set(bottom)) == len(bottom)


def test_a_picture_counts_the_dice_of_its_pattern():
    assert marks(picture_of(Groups((3, 2)), 5)) == {"square": 3, "round": 2}
    assert marks(picture_of(Groups((5,)), 6)) == {"square": 5}
    assert list(marks(picture_of(Groups((5,)), 5))) == ["star"]
    assert marks(picture_of(Straight(4), 5)) == {"step": 4}
    assert marks(picture_of(Straight(5, start=2), 5)) == {"faint": 1, "step": 5}


@pytest.mark.parametrize("sizes", [(1,) * 6, (4, 1, 1), (5, 1), (2, 2, 1), (2,)])
def test_groups_that_no_sheet_has_stay_on_the_tile(sizes):
    for stroke in picture_of(Groups(sizes), 6):
        half = float(stroke.width) / 2
        for point in re.findall(r"M([\d.]+) ([\d.]+)", stroke.path):
            assert all(half < float(at) < 24 - half for at in point)
