"""A score sheet as `parts/sheet.jinja` draws it: two halves of rows, and a cell for each player."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from core.box_pictures import Picture
from yatzy.sheet import Sheet


class Button(NamedTuple):
    id: str
    form: str
    name: str
    value: str
    label: str


class Cell(NamedTuple):
    classes: str
    text: str = ""
    extra: str = ""
    """Beside the points: the 100s for extra Yatzys."""
    button: Button | None = None


class BonusCell(NamedTuple):
    classes: str
    text: str
    pace: str
    short_pace: str
    value: str
    is_only_a_sum: bool = False
    """The sheet has no bonus."""


class Row(NamedTuple):
    key: str
    name: str
    classes: str
    cells: tuple[Cell | BonusCell, ...]
    face: str = ""
    """The number that a top box collects."""
    picture: Picture = ()


def in_halves(box_rows: list[Row], bonuses: list[BonusCell]) -> list[list[Row]]:
    """Put the bonus under the top boxes, and split the rows as evenly as that allows."""
    top = sum(bool(row.face) for row in box_rows)
    # With an odd number of rows the bonus takes two, so that the halves line up.
    is_tall = len(box_rows) % 2 == 0 and len(box_rows) > 2 * top
    name = _("Top sum") if any(cell.is_only_a_sum for cell in bonuses) else _("Bonus")
    bonus = Row("bonus", name, "is-tall" if is_tall else "", tuple(bonuses))
    rows = [*box_rows[:top], bonus, *box_rows[top:]]
    split = max(top + 1, len(rows) // 2)
    return [rows[:split], rows[split:]]


def bonus_cell(seat: int, sheet: Sheet, *, is_over: bool = False) -> BonusCell:
    top, threshold, ahead = sheet.top_sum, sheet.rules.bonus_threshold, sheet.bonus_pace
    if not sheet.rules.bonus:
        return BonusCell(f"seat-{seat} is-sum", str(top), "", "", "0", is_only_a_sum=True)
    text, value = f"{top}/{threshold}", str(min(100, 100 * top // threshold))
    if top >= threshold:
        return BonusCell(f"seat-{seat} is-won", f"+{sheet.bonus}", text, text, value)
    if not sheet.bonus_in_reach:
        # Translators: the bonus can no longer be reached.
        return BonusCell(f"seat-{seat} is-lost", text, _("missed"), _("missed"), value)
    if is_over:
        pace = short = ""
    elif ahead > 0:
        # Translators: of the pace that reaches the bonus. There is room for about ten letters.
        pace, short = _("%(points)d ahead") % {"points": ahead}, f"▲{ahead}"
    elif ahead < 0:
        pace, short = _("%(points)d behind") % {"points": -ahead}, f"▼{-ahead}"
    else:
        pace, short = _("on pace"), "±0"
    return BonusCell(f"seat-{seat}", text, pace, short, value)
