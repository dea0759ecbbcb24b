"""Server-rendered SVG charts. Put one in a template as `{{ chart }}`, inside a `.card`, on a page
that links `css/charts.css`.

Positions are percentages, so a chart fills any width while its text keeps its size. Each has a
title, a description, and a table of its figures. Its `key` must be unique on the page.
"""

from charts.bars import Bar, bar_chart, histogram
from charts.lines import Line, Point, line_chart

__all__ = ["Bar", "Line", "Point", "bar_chart", "histogram", "line_chart"]
