"""CSV that is safe to open in a spreadsheet: what people typed stays text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain

from django.http import HttpResponse, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

Row = Iterable[object]

_FORMULA_STARTS = ("=", "+", "-", "@")
# Where the list separator is not a comma, a spreadsheet starts a new cell after these.
_OTHER_CELL_STARTS = re.compile(r"(?<=[;\t\r\n])")
# Without it, Excel reads Åsa in the system's old code page.
_BYTE_ORDER_MARK = "\ufeff"


def csv_lines(header: Row, rows: Iterable[Row]) -> Iterator[str]:
    """Numbers stay numbers, None is empty, and a time is in the site's time zone."""
    for row in chain([header], rows):
        line = io.StringIO()
        csv.writer(line).writerow(map(_cell, row))
        yield line.getvalue()


def csv_text(header: Row, rows: Iterable[Row]) -> str:
    return "".join(csv_lines(header, rows))


def csv_download(filename: str, header: Row, rows: Iterable[Row]) -> HttpResponse:
    return HttpResponse(_BYTE_ORDER_MARK + csv_text(header, rows), headers=_headers(filename))


def long_csv_download(filename: str, header: Row, rows: Iterable[Row]) -> StreamingHttpResponse:
    """Each row is made only when the reader is ready for it."""
    pieces = chain([_BYTE_ORDER_MARK], csv_lines(header, rows))
    return StreamingHttpResponse(pieces, headers=_headers(filename))


def _headers(filename: str) -> dict[str, str | None]:
    return {
        "Content-Type": "text/csv; charset=utf-8",
        "Content-Disposition": content_disposition_header(True, filename),
    }


def _cell(value: object) -> object:
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, datetime):
        return timezone.localtime(value).strftime("%Y-%m-%d %H:%M:%S")
    return "".join(map(_defused, _OTHER_CELL_STARTS.split(str(value).replace("\0", ""))))


def _defused(text: str) -> str:
    # NFKC, because some spreadsheets take the full-width signs for the plain ones.
    start = unicodedata.normalize("NFKC", text).lstrip().lstrip('" ')
    return "'" + text if start.startswith(_FORMULA_STARTS) else text
