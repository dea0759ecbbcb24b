"""A pad's players, and its sheet, in the same rows and cells as a table's."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.labels import Label, labels_for
from accounts.models import Player
from core.box_pictures import picture_of
from core.faces import Face, tell_faces_apart
from core.sheet_rows import Button, Cell, Row, bonus_cell, in_halves
from core.sheets import box_name
from yatzy.boxes import Box, Number
from yatzy.pad import Entry, Pad


@dataclass(frozen=True, slots=True)
class PadPlayer:
    index: str
    name: str
    """Told apart from any namesake."""
    label: Label
    face: Face
    total: str
    place: str
    """Empty until the game is over."""
    to_move: bool
    has_left: bool


def present_players(pad: Pad, names: list[str], keeper: Player) -> list[PadPlayer]:
    faces = tell_faces_apart(map(keeper.face_for, names))
    is_finished, mover = pad.is_finished, pad.next_player
    return [
        PadPlayer(
            index=str(index),
            name=str(label),
            label=label,
            face=faces[index],
            total=str(sheet.total),
            place=str(place) if is_finished else "",
            to_move=index == mover and not is_finished,
            has_left=pad.left_early(index),
        )
        for index, (label, sheet, place) in enumerate(
            zip(labels_for(names), pad.sheets, pad.places, strict=True)
        )
    ]


def present_sheet(
    pad: Pad, names: list[str], *, is_keeper: bool, newest: Entry | None
) -> list[list[Row]]:
    def row(box: Box) -> Row:
        cells = [
            _cell(pad, box, player, name if is_keeper else None, newest)
            for player, name in enumerate(names)
        ]
        face = str(box.needs.face) if isinstance(box.needs, Number) else ""
        picture = picture_of(box.needs, pad.rules.dice)
        return Row(box.key, box_name(box), "", tuple(cells), face, picture)

    rows = [row(box) for box in pad.rules.boxes]
    if pad.rules.saves_throws:
        counts = (str(pad.saved_throws(player)) for player in range(pad.players))
        cells = [Cell(f"seat-{player}", count) for player, count in enumerate(counts)]
        rows.append(Row("saved", _("Saved throws"), "is-note", tuple(cells)))
    return in_halves(rows, [bonus_cell(player, sheet) for player, sheet in enumerate(pad.sheets)])


def _cell(pad: Pad, box: Box, player: int, name: str | None, newest: Entry | None) -> Cell:
    """It is a button only when given the name to label it with."""
    sheet = pad.sheets[player]
    points = sheet[box.key]
    values = {"name": name, "box": box_name(box), "points": points}

    def button(label: str) -> Button | None:
        cell = f"cell-{player}-{box.key}", "open-form", "cell", f"{player}:{box.key}"
        return Button(*cell, label % values) if name else None

    if points is None:
        if pad.rules.top_before_bottom and box not in sheet.next_boxes:
            return Cell(f"seat-{player} is-open")
        action = _("Fill %(box)s for %(name)s")
        is_due = player == pad.next_player and not pad.is_finished
        return Cell(f"seat-{player} is-open{' is-due' if is_due else ''}", button=button(action))
    is_new = newest is not None and (newest.player, newest.box) == (player, box.key)
    classes = f"seat-{player} is-filled{' is-new' if is_new else ''}"
    if (entry := pad.entry(player, box.key)) and entry.is_joker:
        action = _("Correct the joker of %(points)d in %(box)s for %(name)s")
        # Translators: under a score, with room for six letters.
        return Cell(f"{classes} is-joker", str(points), _("joker"), button(action))
    extra = sheet.extra_yatzy_points if box is pad.rules.yatzy_box else 0
    action = _("Correct %(points)d in %(box)s for %(name)s")
    return Cell(classes, str(points), f"+{extra}" if extra else "", button(action))
