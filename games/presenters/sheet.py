"""A game's score sheet."""

from functools import lru_cache

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from core.sheet_rows import Button, Cell, Row, bonus_cell, in_halves
from core.sheets import box_name
from games.presenters.viewpoint import Viewpoint
from yatzy.boxes import Box, Number


def present_sheet(view: Viewpoint, *, asking: str, marked: str) -> list[list[Row]]:
    """`asking` is a box that waits for its second tap, and `marked` one that a coach suggests."""
    state, is_over = view.state, view.game.is_over
    names = _box_names(state.rules.boxes, get_language())
    columns = [_column(view, seat, names, asking) for seat in range(len(state.seats))]
    next_box = state.mover.sheet.open_boxes[0].key if state.rules.forced and not is_over else ""
    flags = {"is-next": next_box, "is-asking": asking, "is-marked": marked}
    rows = [
        Row(
            box.key,
            names[box.key],
            " ".join([flag for flag, key in flags.items() if key == box.key]),
            cells,
            str(box.needs.face) if isinstance(box.needs, Number) else "",
        )
        for box, cells in zip(state.rules.boxes, zip(*columns, strict=True), strict=True)
    ]
    bonuses = [
        bonus_cell(index, seat.sheet, is_over=is_over) for index, seat in enumerate(state.seats)
    ]
    return in_halves(rows, bonuses)


@lru_cache(maxsize=256)
def _box_names(boxes: tuple[Box, ...], language: str) -> dict[str, str]:
    return {box.key: box_name(box) for box in boxes}


def _column(view: Viewpoint, seat: int, names: dict[str, str], asking: str) -> list[Cell]:
    state = view.state
    sheet, last, yatzy_box = state.seats[seat].sheet, state.last_score, state.rules.yatzy_box.key
    newest = last.box if last and last.turn.seat == seat else ""
    cells = dict.fromkeys(names, Cell(f"seat-{seat} is-open"))
    for key, points in sheet.filled.items():
        extra = sheet.extra_yatzy_points if key == yatzy_box else 0
        classes = f"seat-{seat} is-filled{' is-new' if key == newest else ''}"
        cells[key] = Cell(classes, str(points), f"+{extra}" if extra else "")
    if seat == state.turn.seat and view.options:
        scoring = "score-form", _("Score %(points)d in %(box)s")
        for key, points in view.options.items():
            form, label = scoring
            if key == asking:
                form, label = "confirm-form", _("Confirm %(points)d in %(box)s")
            label %= {"points": points, "box": names[key]}
            button = Button(f"box-{key}", form, "box", key, label) if view.may_move else None
            classes = f"seat-{seat} is-option{'' if points else ' is-zero'}"
            cells[key] = Cell(classes, str(points), "", button)
    return list(cells.values())
