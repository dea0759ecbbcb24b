"""The panel in which an entry is moved: first the player and the box, then a score if need be."""

from dataclasses import dataclass
from functools import partial

from django.utils.translation import gettext as _

from core.sheets import box_name
from scorepad.forms import Draft
from scorepad.presenters.commentary import effects
from scorepad.presenters.entry import Picks, attempt, present_picks
from scorepad.presenters.sheet import PadPlayer
from yatzy.boxes import Box
from yatzy.pad import Entry, Pad
from yatzy.pad_scores import plain_scores
from yatzy.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Target:
    cell: str
    name: str
    points: str
    note: str
    query: str
    """Leads on to the box's scores, if the entry's own does not fit there."""


@dataclass(frozen=True, slots=True)
class MovePanel:
    player: PadPlayer
    cell: str
    title: str
    note: str
    to: str
    to_player: PadPlayer
    sheets: list[tuple[PadPlayer, str]]
    """Each player, and the query that shows their boxes."""
    targets: list[Target]
    picks: Picks | None


def present_move(pad: Pad, players: list[PadPlayer], draft: Draft) -> MovePanel | None:
    entry = pad.entry(draft.player, draft.box)
    if entry is None or draft.to is None:
        return None
    (to_player, to_box), names = draft.to, [player.name for player in players]
    targets, picks = [], None
    if to_box:
        box = pad.rules.box(to_box)
        write = partial(pad.move, entry.player, entry.box, to_player, to_box)
        picks = present_picks(pad, to_player, box, write, is_mending=True)
        note = _("What does %(name)s score in %(box)s?")
        note %= {"name": names[to_player], "box": box_name(box)}
    else:
        boxes = (_target(pad, names, entry, to_player, box) for box in pad.rules.boxes)
        targets = [target for target in boxes if target]
        note = _("Where does it belong?") if targets else _("It fits no box on this sheet.")
    values = {"points": entry.points, "box": box_name(pad.rules.box(entry.box))}
    return MovePanel(
        player=players[entry.player],
        cell=draft.cell,
        title=_("Move %(points)d from %(box)s") % values,
        note=note,
        to=f"{to_player}:{to_box}",
        to_player=players[to_player],
        sheets=[(player, _query(entry, index)) for index, player in enumerate(players)],
        targets=targets,
        picks=picks,
    )


def _target(pad: Pad, names: list[str], entry: Entry, player: int, box: Box) -> Target | None:
    move = partial(pad.move, entry.player, entry.box, player, box.key)
    cell, held = f"{player}:{box.key}", pad.sheets[player][box.key]
    notes = [] if held is None else [_("Swaps with %(points)d.") % {"points": held}]
    if after := attempt(move):
        note = " ".join(notes + effects(pad, after, names))
        return Target(cell, box_name(box), str(after.sheets[player][box.key]), note, "")
    if attempt(partial(move, min(plain_scores(Sheet.of(pad.rules), box)))):
        return Target(cell, box_name(box), "…", " ".join(notes), _query(entry, player, box.key))
    return None


def _query(entry: Entry, to_player: int, to_box: str = "") -> str:
    return Draft(entry.player, entry.box, to=(to_player, to_box)).query
