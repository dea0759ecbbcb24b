"""Lines and scattered points over a numeric axis."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from charts.axes import Axis, Formatter, percent, plain

_ROOM_WHEN_FLAT = 10


@dataclass(frozen=True, slots=True)
class Point:
    x: float
    y: float
    mark: str = ""
    """One or two characters, drawn in a ring on the point."""
    note: str = ""
    """Follows the value in the tooltip and in the table of figures."""


@dataclass(frozen=True, slots=True)
class Line:
    name: str
    points: Sequence[Point]
    """At most one for each x, in order."""
    joined: bool = True
    """False draws a dot for each point instead of a line."""


def line_chart(
    *,
    key: str,
    title: str,
    description: str,
    lines: Sequence[Line],
    x_title: str,
    y_label: Formatter = plain,
) -> SafeString:
    """Up to six lines, told apart by dashes as well as by colour. Empty if there is no point."""
    points = [point for line in lines for point in line.points]
    if not points:
        return SafeString()
    xs, ys = sorted({point.x for point in points}), [point.y for point in points]
    room = _ROOM_WHEN_FLAT if min(ys) == max(ys) else 0
    across, up = Axis(xs[0], xs[-1]), Axis.rounded(min(ys) - room, max(ys) + room)
    texts = [{point.x: _in_words(point, y_label) for point in line.points} for line in lines]
    context = {
        "key": key,
        "title": title,
        "description": description,
        "x_title": x_title,
        "x_ticks": across.ticks(plain),
        "y_ticks": up.ticks(y_label),
        "lines": [
            _drawn(line, across, up, y_label) | {"series": f"series-{index}"}
            for index, line in enumerate(lines)
            if line.points
        ],
        "columns": [x_title, *(line.name for line in lines)],
        "rows": [(plain(x), [by_x.get(x, "") for by_x in texts]) for x in xs],
    }
    return render_to_string("charts/lines.html", context)


def _drawn(line: Line, across: Axis, up: Axis, y_label: Formatter) -> dict[str, Any]:
    joined = line.joined and len(line.points) > 1
    path = (f"{across.place(point.x):.2f},{up.place(point.y):.2f}" for point in line.points)
    return {
        "name": line.name,
        "path": " ".join(path) if joined else "",
        "dots": [
            {
                "x": percent(across.place(point.x)),
                "y": percent(up.place(point.y)),
                "mark": point.mark,
                "tip": _in_words(point, y_label),
            }
            for point in line.points
            if point.mark or not joined
        ],
    }


def _in_words(point: Point, y_label: Formatter) -> str:
    return f"{y_label(point.y)} ({point.note})" if point.note else y_label(point.y)
