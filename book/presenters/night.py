"""One night's page: its whole sheet, as it was written."""

from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.labels import labels_for
from book.contents import Night
from book.presenters.reading import Reading
from book.selectors import sheets_of
from core.house_rules import differences
from core.sheets import box_name
from yatzy.sheet import Sheet


class Row(NamedTuple):
    name: str
    points: list[int | None]
    is_sum: bool = False


def night_page(reading: Reading, night: Night) -> dict[str, Any]:
    snapshot = reading.snapshot(night)
    labels = labels_for([line.portrait.name for line in snapshot.lines])
    source = "scorepad" if night.is_pad else "game"
    return {
        "night": snapshot,
        "columns": list(zip(snapshot.lines, labels, strict=True)),
        "rows": _rows(night, sheets_of(night)),
        "differences": differences(night.rules),
        "is_pad": night.is_pad,
        "has_namesakes": any(score.is_namesake for score in night.scores),
        "has_nameless": any(not (score.person or score.is_namesake) for score in night.scores),
        "source_url": reverse(source, args=[night.id]) if reading.is_keeper else "",
    }


def _rows(night: Night, sheets: list[Sheet]) -> list[Row]:
    def boxes(*, top: bool) -> list[Row]:
        wanted = (box for box in night.rules.boxes if box.is_top == top)
        return [Row(box_name(box), [sheet[box.key] for sheet in sheets]) for box in wanted]

    rows = boxes(top=True)
    if night.rules.bonus:
        rows.append(Row(_("Bonus"), [sheet.bonus for sheet in sheets], is_sum=True))
    rows += boxes(top=False)
    if any(sheet.extra_yatzy_points for sheet in sheets):
        extras: list[int | None] = [sheet.extra_yatzy_points for sheet in sheets]
        rows.append(Row(_("Extra Yatzys"), extras, is_sum=True))
    return rows
