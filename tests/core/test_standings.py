import random
import re

import pytest
from django.template.loader import render_to_string

from core.standings import (
    Action,
    RoundResult,
    Row,
    Table,
    best_total,
    dropped_rounds,
    page_of,
    ranked,
)


def test_a_place_is_one_more_than_the_number_who_did_better():
    chance = random.Random(1)
    for size in range(40):
        entries = [(chance.randrange(8), name) for name in range(size)]
        placed = ranked(entries, key=lambda entry: entry[0])
        assert placed == sorted(
            (1 + sum(other > value for other, _ in entries), (value, name))
            for value, name in entries
        )


def test_the_worst_rounds_are_dropped_and_unplayed_ones_first():
    results = [200, None, 0, 150, 150]
    assert [dropped_rounds(results, keep=keep) for keep in (5, 4, 2)] == [set(), {1}, {1, 2, 4}]
    assert [best_total(results, keep=keep) for keep in (9, 2, 1)] == [500, 350, 200]


def test_the_readers_row_stands_apart_only_when_it_is_not_on_the_page():
    rows = [Row(place, f"p{place}", 100 - place, is_own=place == 4) for place in range(1, 6)]
    first, second = (
        Table(list(page), "Score", own=rows[3], page=page)
        for page in (page_of(rows, number, size=3) for number in ("nonsense", 99))
    )
    assert (first.apart, first.podium) == (rows[3], [[row] for row in rows[:3]])
    assert (second.apart, second.podium) == (None, [])


@pytest.mark.parametrize(
    ("scores", "steps"),
    [
        ([], []),
        ([9, 8], ["a", "b"]),
        ([9, 9, 7, 6], ["a", "b", "c"]),
        ([9, 8, 7, 7, 6], ["a", "b", "cd"]),
        ([9, 9, 9, 9, 9], ["a", "b", "cde"]),
    ],
)
def test_all_who_tie_for_the_last_step_of_the_podium_stand_on_it(scores, steps):
    placed = ranked(zip("abcde", scores, strict=False), key=lambda pair: pair[1])
    table = Table([Row(place, name, score) for place, (name, score) in placed], "Score")
    drawn = render_to_string("parts/podium.html", {"table": table}).split("podium-place")[1:]
    assert ["".join(re.findall("<bdi>(.*)</bdi>", step)) for step in drawn] == steps


def test_every_part_of_a_row_is_drawn_as_text():
    row = Row(
        1,
        "<b>Ada",
        431,
        note="<b>playing",
        cells=("<b>97%",),
        rounds=(RoundResult("<b>1", 0, is_dropped=True), RoundResult("2", None, is_under_way=True)),
        actions=(Action("<b>Challenge", "/challenge/", "bolt"),),
    )
    context = {"table": Table([row], "Total", ("<b>Accuracy",))}
    html = render_to_string("parts/standings.html", context)
    assert "<b>" not in html
    assert all(part in html for part in ("&lt;b&gt;Ada", "<s>0</s>", "…", 'href="/challenge/"'))
