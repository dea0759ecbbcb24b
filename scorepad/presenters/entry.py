"""The panel in which an entry is made: scores to pick, or dice to tap in."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.wording import box_name
from scorepad.forms import Draft
from scorepad.presenters.players import PlayerView
from scorepad.presenters.verdict import Verdict, digits, present_verdict
from yatzy.boxes import FACES, Box
from yatzy.pad import Entry, Pad
from yatzy.pad_scores import joker_throws, plain_scores
from yatzy.rules import THROWS_PER_TURN
from yatzy.sheet import Sheet

_MOST_LARGE_PICKS = 8


@dataclass(frozen=True, slots=True)
class JokerPick:
    dice: str
    face: str
    points: str
    label: str


@dataclass(frozen=True, slots=True)
class EntryView:
    player: PlayerView
    cell: str
    title: str
    note: str
    written: Entry | None
    why_not_erased: str
    picks: list[int]
    has_many_picks: bool
    jokers: list[JokerPick]
    dice: str
    slots: list[str]
    keys: list[tuple[int, str]]
    """Each face, and the dice after a tap on it."""
    throws: int
    throw_choices: range
    asks_for_throws: bool
    """Otherwise they matter only to Hops, once the dice are in."""
    verdict: Verdict | None


def present_entry(pad: Pad, players: list[PlayerView], draft: Draft) -> EntryView | None:
    player, count = players[draft.player], pad.rules.dice
    box = pad.rules.box(draft.box) if draft.box else None
    sheet, written = pad.sheet(draft.player, before=draft.box), pad.entry(draft.player, draft.box)
    if sheet.is_full:
        return None
    allowed = pad.throws_allowed(draft.player, draft.box)
    usual = written.throws if written else THROWS_PER_TURN if box else 1
    throws = min(draft.throws or usual, allowed)
    picks = list(plain_scores(sheet, box)) if box else []
    dice, is_complete = digits(draft.dice), len(draft.dice) == count
    reason = pad.why_not_erased(draft.player, draft.box) if written else None
    return EntryView(
        player=player,
        cell=f"{draft.player}:{draft.box}",
        title=box_name(box) if box else _("Ask Hops"),
        note=_note(pad, players, player, written),
        written=written,
        why_not_erased=_(reason) if reason else "",
        picks=picks,
        has_many_picks=len(picks) > _MOST_LARGE_PICKS,
        jokers=_jokers(sheet, box) if box else [],
        dice=dice,
        slots=[*dice, *[""] * (count - len(dice))],
        keys=[(face, dice if is_complete else f"{dice}{face}") for face in FACES],
        throws=throws,
        throw_choices=range(1, allowed + 1),
        asks_for_throws=pad.rules.saves_throws or not box,
        verdict=present_verdict(pad, draft, throws) if is_complete else None,
    )


def _note(pad: Pad, players: list[PlayerView], player: PlayerView, written: Entry | None) -> str:
    if written:
        return _("It holds %(points)d now.") % {"points": written.points}
    if pad.entries and not player.to_move:
        return _("It is %(name)s’s turn.") % {"name": players[pad.next_player].name}
    return ""


def _jokers(sheet: Sheet, box: Box) -> list[JokerPick]:
    picks = []
    for dice in joker_throws(sheet, box):
        after = sheet.fill(box.key, dice)
        extra = after.extra_yatzy_points - sheet.extra_yatzy_points
        points = f"{after[box.key]}+{extra}" if extra else str(after[box.key])
        label = _("A Yatzy of %(face)d, for %(points)s") % {"face": dice[0], "points": points}
        picks.append(JokerPick(digits(dice), str(dice[0]), points, label))
    return picks
