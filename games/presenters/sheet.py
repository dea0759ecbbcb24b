"""The score sheet: two halves of rows, with a cell for each player."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.presenters.viewpoint import Viewpoint
from games.wording import box_names
from yatzy.boxes import Box, Number
from yatzy.sheet import Sheet


class Cell(NamedTuple):
    classes: str
    text: str = ""
    extra: str = ""
    """Beside the points: the 100s for extra Yatzys."""
    action: str = ""
    """What a tap does, in words. Empty if the cell is no button."""


class BonusCell(NamedTuple):
    classes: str
    text: str
    pace: str
    short_pace: str
    value: str


class Row(NamedTuple):
    key: str
    name: str
    classes: str
    cells: tuple[Cell | BonusCell, ...]
    face: str = ""
    """The number that a top box collects."""
    form: str = "score-form"


def present_sheet(view: Viewpoint, *, asking: str, marked: str) -> list[list[Row]]:
    """`asking` is a box that waits for its second tap, and `marked` one that a coach suggests."""
    rules = view.game.rules
    named = zip(rules.boxes, box_names(rules), strict=True)
    rows = [_box_row(view, box, name, asking, marked) for box, name in named]
    bonuses = [
        bonus_cell(index, seat.sheet, is_over=view.game.is_over)
        for index, seat in enumerate(view.state.seats)
    ]
    return in_halves(rows, bonuses)


def in_halves(box_rows: list[Row], bonuses: list[BonusCell]) -> list[list[Row]]:
    """Put the bonus under the top boxes, and split the rows as evenly as that allows."""
    top = sum(bool(row.face) for row in box_rows)
    # With an odd number of rows the bonus takes two, so that the halves line up.
    bonus = Row("bonus", _("Bonus"), "" if len(box_rows) % 2 else "is-tall", tuple(bonuses))
    rows = [*box_rows[:top], bonus, *box_rows[top:]]
    split = max(top + 1, len(rows) // 2)
    return [rows[:split], rows[split:]]


def _box_row(view: Viewpoint, box: Box, name: str, asking: str, marked: str) -> Row:
    state = view.state
    is_next = (
        state.rules.forced and not view.game.is_over and state.mover.sheet.open_boxes[0] is box
    )
    flags = {"is-next": is_next, "is-asking": box.key == asking, "is-marked": box.key == marked}
    return Row(
        key=box.key,
        name=name,
        classes=" ".join(flag for flag, is_set in flags.items() if is_set),
        cells=tuple(_cell(view, box, name, seat, asking) for seat in range(len(state.seats))),
        face=str(box.needs.face) if isinstance(box.needs, Number) else "",
        form="confirm-form" if box.key == asking else "score-form",
    )


def _cell(view: Viewpoint, box: Box, name: str, seat: int, asking: str) -> Cell:
    state = view.state
    sheet, last = state.seats[seat].sheet, state.last_score
    if (points := sheet[box.key]) is not None:
        is_new = last is not None and (last.turn.seat, last.box) == (seat, box.key)
        extra = sheet.extra_yatzy_points if box is state.rules.yatzy_box else 0
        classes = f"seat-{seat} is-filled{' is-new' if is_new else ''}"
        return Cell(classes, str(points), f"+{extra}" if extra else "")
    if seat != state.turn.seat or box.key not in view.options:
        return Cell(f"seat-{seat} is-open")

    points = view.options[box.key]
    classes = f"seat-{seat} is-option{'' if points else ' is-zero'}"
    if not view.may_move:
        return Cell(classes, str(points))
    action = _("Score %(points)d in %(box)s")
    if box.key == asking:
        action = _("Confirm %(points)d in %(box)s")
    return Cell(classes, str(points), action=action % {"points": points, "box": name})


def bonus_cell(seat: int, sheet: Sheet, *, is_over: bool = False) -> BonusCell:
    threshold, ahead = sheet.rules.bonus_threshold, sheet.bonus_pace
    text, value = f"{sheet.top_sum}/{threshold}", str(min(100, 100 * sheet.top_sum // threshold))
    if sheet.bonus:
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
