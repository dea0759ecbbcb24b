"""A game's score sheet."""

from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from core.box_pictures import Picture, picture_of
from core.sheet_rows import BonusCell, Button, Cell, Row, bonus_cell, in_halves
from core.sheets import box_name
from games.presenters.viewpoint import Viewpoint
from yatzy.boxes import Box, Number
from yatzy.sheet import Sheet


class _RowHead(NamedTuple):
    name: str
    face: str
    picture: Picture


def present_sheet(view: Viewpoint, *, asking: str, marked: str) -> list[list[Row]]:
    """`asking` is a box that waits for its second tap, and `marked` one that a coach suggests."""
    state, is_over, language = view.state, view.game.is_over, get_language()
    heads = _row_heads(state.rules.boxes, state.rules.dice, language)
    last = state.last_score
    columns = [
        _written(seat, played.sheet, last.box if last and last.turn.seat == seat else "")
        for seat, played in enumerate(state.seats)
    ]
    columns[state.turn.seat] = columns[state.turn.seat] | _options(view, heads, asking)
    next_box = state.mover.sheet.open_boxes[0].key if state.rules.forced and not is_over else ""
    classes: dict[str, str] = {}
    for flag, key in (("is-next", next_box), ("is-asking", asking), ("is-marked", marked)):
        classes[key] = f"{classes[key]} {flag}" if key in classes else flag
    by_row = zip(*(column.values() for column in columns), strict=True)
    rows = [
        Row(key, name, classes.get(key, ""), cells, face, picture)
        for (key, (name, face, picture)), cells in zip(heads.items(), by_row, strict=True)
    ]
    bonuses = [
        _bonus(seat, played.sheet, is_over, language) for seat, played in enumerate(state.seats)
    ]
    return in_halves(rows, bonuses)


@lru_cache(maxsize=256)
def _row_heads(boxes: tuple[Box, ...], dice: int, language: str) -> dict[str, _RowHead]:
    faces = {box.key: str(box.needs.face) for box in boxes if isinstance(box.needs, Number)}
    return {
        box.key: _RowHead(box_name(box), faces.get(box.key, ""), picture_of(box.needs, dice))
        for box in boxes
    }


# A sheet is drawn for every throw at its table, and changes only once a round.
@lru_cache(maxsize=2048)
def _written(seat: int, sheet: Sheet, newest: str) -> dict[str, Cell]:
    cells = dict.fromkeys(sheet.rules.box_index, Cell(f"seat-{seat} is-open"))
    for key, points in sheet.filled.items():
        extra = sheet.extra_yatzy_points if key == sheet.rules.yatzy_box.key else 0
        classes = f"seat-{seat} is-filled{' is-new' if key == newest else ''}"
        cells[key] = Cell(classes, str(points), f"+{extra}" if extra else "")
    return cells


@lru_cache(maxsize=2048)
def _bonus(seat: int, sheet: Sheet, is_over: bool, language: str) -> BonusCell:
    return bonus_cell(seat, sheet, is_over=is_over)


def _options(view: Viewpoint, heads: dict[str, _RowHead], asking: str) -> dict[str, Cell]:
    if not view.options:
        return {}
    cells, seat = {}, view.state.turn.seat
    scoring = "score-form", _("Score %(points)d in %(box)s") if view.may_move else ""
    for key, points in view.options.items():
        button = None
        if view.may_move:
            form, label = scoring
            if key == asking:
                form, label = "confirm-form", _("Confirm %(points)d in %(box)s")
            label %= {"points": points, "box": heads[key].name}
            button = Button(f"box-{key}", form, "box", key, label)
        classes = f"seat-{seat} is-option{'' if points else ' is-zero'}"
        cells[key] = Cell(classes, str(points), "", button)
    return cells
