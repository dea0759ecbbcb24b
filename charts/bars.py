"""Bars for named things, and histograms of whole numbers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from charts.axes import Axis, Formatter, Tick, percent, plain, round_step

ROW_HEIGHT = 28
MOST_BINS = 20
_MOST_EDGE_LABELS = 7
_BAR_SHARE = 0.86


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    value: float
    """Not below zero."""
    comparison: float | None = None
    """Drawn as a stroke across the bar."""
    highlight: str = ""
    """A word or two, such as "You", that single this bar out."""


def bar_chart(
    *,
    key: str,
    title: str,
    description: str,
    bars: Sequence[Bar],
    label_title: str,
    value_title: str,
    comparison_title: str = "",
    value_label: Formatter = plain,
    horizontal: bool = False,
    edges: Sequence[str] = (),
    label_every: int = 1,
) -> SafeString:
    """Upright bars suit a few short labels, and `horizontal` ones long labels. Empty without bars.

    `edges` label the lines between upright bars instead of the bars themselves. Where there
    are too many bars for all their labels, `label_every` skips some.
    """
    if not bars:
        return SafeString()
    top = max(max(bar.value, bar.comparison or 0) for bar in bars)
    layout = _lying(bars, top) if horizontal else _upright(bars, top, value_label, edges)
    if label_every > 1:
        layout["x_ticks"] = layout["x_ticks"][::label_every]
    rows = [_row(bar, value_label, compared=bool(comparison_title)) for bar in bars]
    for drawn, bar, (label, cells) in zip(layout["bars"], bars, rows, strict=True):
        drawn |= {"label": label, "text": cells[0], "highlight": bar.highlight}
    context = {
        "key": key,
        "title": title,
        "description": description,
        "x_title": label_title,
        "value_title": value_title,
        "comparison_title": comparison_title,
        "columns": [label_title, value_title, *([comparison_title] if comparison_title else [])],
        "rows": rows,
    }
    return render_to_string(f"charts/{'rows' if horizontal else 'bars'}.html", context | layout)


def histogram(
    *,
    key: str,
    title: str,
    description: str,
    counts: Mapping[int, int],
    label_title: str,
    value_title: str,
    highlight: int | None = None,
    highlight_label: str = "",
) -> SafeString:
    """`counts` says how often each whole number came up. The bin of `highlight` is singled out."""
    values = [*counts, *([] if highlight is None else [highlight])]
    if not values:
        return SafeString()
    width = max(10, round_step(max(values) - min(values), MOST_BINS))
    bins = Counter(value - value % width for value in Counter(counts).elements())
    # An empty bin at each end, so that a lone value is not drawn as a wall.
    starts = range(max(0, min(values) // width - 1) * width, max(values) + width + 1, width)
    bars = [
        Bar(
            f"{start}–{start + width - 1}",
            bins[start],
            highlight=highlight_label if highlight in range(start, start + width) else "",
        )
        for start in starts
    ]
    labelled = width * ceil(len(starts) / _MOST_EDGE_LABELS)
    return bar_chart(
        key=key,
        title=title,
        description=description,
        bars=bars,
        label_title=label_title,
        value_title=value_title,
        edges=["" if edge % labelled else str(edge) for edge in [*starts, starts[-1] + width]],
    )


def _row(bar: Bar, value_label: Formatter, *, compared: bool) -> tuple[str, list[str]]:
    cells = [value_label(bar.value)]
    if compared:
        cells.append("" if bar.comparison is None else value_label(bar.comparison))
    return f"{bar.label} ({bar.highlight})" if bar.highlight else bar.label, cells


def _upright(
    bars: Sequence[Bar], top: float, value_label: Formatter, edges: Sequence[str]
) -> dict[str, Any]:
    up, slot = Axis.rounded(0, top), 100 / len(bars)
    drawn = [
        {
            "start": percent(slot * (index + (1 - _BAR_SHARE) / 2)),
            "middle": percent(slot * (index + 0.5)),
            "end": percent(slot * (index + (1 + _BAR_SHARE) / 2)),
            "width": percent(slot * _BAR_SHARE),
            "top": percent(up.place(bar.value)),
            "height": percent(100 - up.place(bar.value)),
            "comparison": "" if bar.comparison is None else percent(up.place(bar.comparison)),
        }
        for index, bar in enumerate(bars)
    ]
    x_ticks = [Tick(percent(slot * index), edge) for index, edge in enumerate(edges) if edge] or [
        Tick(percent(slot * (index + 0.5)), bar.label) for index, bar in enumerate(bars)
    ]
    return {"bars": drawn, "x_ticks": x_ticks, "y_ticks": up.ticks(value_label)}


def _lying(bars: Sequence[Bar], top: float) -> dict[str, Any]:
    across = Axis(0, top or 1)
    drawn = [
        {
            "top": str(index * ROW_HEIGHT),
            "width": percent(across.place(bar.value)),
            "comparison": "" if bar.comparison is None else percent(across.place(bar.comparison)),
        }
        for index, bar in enumerate(bars)
    ]
    return {"bars": drawn, "height": str(len(bars) * ROW_HEIGHT)}
