"""CSV that is safe to open in a spreadsheet: what people typed stays text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime

from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

Row = Iterable[object]

_FORMULA_STARTS = ("=", "+", "-", "@")
# Where the list separator is not a comma, a spreadsheet starts a new cell after these.
_OTHER_CELL_STARTS = re.compile(r"(?<=[;\t\r\n])")
# Without it, Excel reads Åsa in the system's old code page.
_BYTE_ORDER_MARK = "\ufeff"


def csv_text(header: Row, rows: Iterable[Row]) -> str:
    """Numbers stay numbers, None is empty, and a time is in the site's time zone."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def csv_download(filename: str, header: Row, rows: Iterable[Row]) -> HttpResponse:
    return HttpResponse(
        _BYTE_ORDER_MARK + csv_text(header, rows),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )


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
