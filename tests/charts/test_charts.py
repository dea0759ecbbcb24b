from xml.etree import ElementTree

from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from charts import Bar, Line, Point, bar_chart, histogram, line_chart
from charts.axes import Axis, plain

WORDS = {"key": "c", "title": "Title", "description": "What it shows"}
BAR_WORDS = WORDS | {"label_title": "Score", "value_title": "Games"}


def figures(chart):
    rows = ElementTree.fromstring(chart).iter("tr")
    return [[cell.text or "" for cell in row] for row in rows]


def shapes(chart, name):
    return list(ElementTree.fromstring(chart).find("div/svg").iter(name))


def test_lines_are_drawn_to_scale_and_listed():
    lines = [
        Line("A", [Point(0, 0), Point(1, 25, mark="1", note="a slip"), Point(2, 100)]),
        Line("B", [Point(2, 50)]),
    ]
    chart = line_chart(**WORDS, lines=lines, x_title="Turn")
    assert shapes(chart, "polyline")[0].get("points") == "0.00,100.00 50.00,75.00 100.00,0.00"
    dots = [(dot.get("cx"), dot.get("cy")) for dot in shapes(chart, "circle")]
    assert dots == [("50%", "75%"), ("100%", "50%")]
    assert figures(chart) == [
        ["Turn", "A", "B"],
        ["0", "0", ""],
        ["1", "25 (a slip)", ""],
        ["2", "100", "50"],
    ]
    assert shapes(chart, "desc")[0].text == "What it shows"


def test_a_lone_point_stands_in_the_middle():
    [dot] = shapes(line_chart(**WORDS, lines=[Line("A", [Point(1, 35)])], x_title="Game"), "circle")
    assert (dot.get("cx"), dot.get("cy")) == ("50%", "50%")


def test_crowded_bars_lose_labels_on_the_axis_but_not_in_the_table():
    bars = [Bar(f"day {day}", 1) for day in range(5)]
    chart = bar_chart(**BAR_WORDS, bars=bars, label_every=2)
    labels = [row[0] for row in figures(chart)[1:]]
    assert labels == [bar.label for bar in bars]
    drawing = ElementTree.fromstring(chart).find("div")
    on_axis = [shape.text for shape in drawing.iter() if shape.text in labels]
    assert on_axis == ["day 0", "day 2", "day 4"]


def test_a_histogram_bins_counts_and_names_the_highlighted_bin():
    chart = histogram(
        **BAR_WORDS,
        counts={200: 1, 209: 2, 210: 4},
        highlight=210,
        highlight_label="You",
    )
    assert figures(chart)[2:4] == [["200–209", "3"], ["210–219 (You)", "4"]]
    assert [bar.get("height") for bar in shapes(chart, "rect")] == ["0%", "75%", "100%", "0%"]
    assert "You" in [text.text for text in shapes(chart, "text")]


@given(st.dictionaries(st.integers(0, 1575), st.integers(1, 900), min_size=1))
def test_a_histogram_loses_nothing_and_fits_a_phone(counts):
    rows = figures(histogram(**BAR_WORDS, counts=counts))[1:]
    assert sum(int(count.replace(",", "")) for _, count in rows) == sum(counts.values())
    assert len(rows) <= 23


@given(st.floats(-2000, 2000), st.floats(0, 5000))
def test_an_axis_holds_its_values_between_a_few_ticks(low, span):
    axis = Axis.rounded(low, low + span)
    assert -1e-9 <= axis.place(low + span) <= axis.place(low) <= 100 + 1e-9
    assert 2 <= len(axis.ticks(plain)) <= 7


def test_labels_stay_text_and_positions_are_not_localised():
    bars = [Bar("<b>Ones</b>", 1.5, 4)]
    with translation.override("sv"):
        chart = bar_chart(**BAR_WORDS, bars=bars, comparison_title="Best", horizontal=True)
    assert figures(chart)[1] == ["<b>Ones</b>", "1,5", "4"]
    assert shapes(chart, "rect")[1].get("width") == "37.5%"


def test_nothing_to_draw_gives_nothing():
    assert line_chart(**WORDS, lines=[Line("A", [])], x_title="Turn") == ""
    assert histogram(**BAR_WORDS, counts={}) == ""
    assert bar_chart(**BAR_WORDS, bars=[]) == ""
