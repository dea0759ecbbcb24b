"""Whether an answer still says all that the release's did. It may say more."""

import csv
import io
import math
import re

from tests.releases.visiting import words_of

GONE = "(gone)"
_ROW_KEYS = (["id"], ["board"], ["game"], ["rules", "mode"], ["at"])


def differences(old, new, where=""):
    """{where: (old, new)}"""
    if isinstance(old, list) and isinstance(new, list):
        old, new = _keyed(old), _keyed(new)
        # A list may not grow, though each of its rows may.
        old |= dict.fromkeys(new.keys() - old.keys(), GONE)
    if isinstance(old, dict) and isinstance(new, dict):
        found = {}
        for key, value in old.items():
            found |= differences(value, new.get(key, GONE), f"{where}/{key}")
        return found
    if isinstance(old, float) and isinstance(new, float):
        return {} if math.isclose(old, new, abs_tol=1e-6) else {where: (old, new)}
    return {} if (type(old), old) == (type(new), new) else {where: (old, new)}


def _keyed(rows):
    """Rows of one moment come in the order of their ids, and databases differ in that."""
    for fields in _ROW_KEYS:
        if all(isinstance(row, dict) and all(map(row.get, fields)) for row in rows):
            keyed = {" ".join(row[field] for field in fields): row for row in rows}
            if len(keyed) == len(rows):
                return keyed
    return dict(enumerate(rows))


def table_in(text, *key_columns):
    """A CSV's columns by position, so that more may follow, and its rows by these columns."""
    reader = csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
    rows = [{"id": " ".join(row[column] for column in key_columns), "row": row} for row in reader]
    return {"columns": dict(enumerate(reader.fieldnames)), "rows": rows}


def board_in(page):
    """The rows of a leaderboard or of a Daily's board, in words."""
    if rows := re.findall(r'<tbody class="standings-row.*?</tbody>', page, re.DOTALL):
        return [words_of(row).replace("– Unranked", "·") for row in rows]
    # As the kept release drew them.
    daily = re.search(r'<table class="daily-board.*?</table>', page, re.DOTALL)
    pattern = r"<tr\b.*?</tr>" if daily else r'<li class="ranking-row.*?</li>'
    rows = re.findall(pattern, daily[0].partition("<tbody")[2] if daily else page, re.DOTALL)
    return [words_of(row) for row in rows]


def totals_on(pad_page):
    return [int(total) for total in re.findall(r'class="tab-total"[^>]*>\s*(\d+)', pad_page)]
