"""The panel in which an entry is made: scores to pick, or dice to tap in."""

from dataclasses import dataclass
from functools import partial

from django.utils.translation import gettext as _

from games.wording import box_name
from scorepad.forms import Draft, digits
from scorepad.presenters.effects import effects
from scorepad.presenters.picks import Picks, present_picks
from scorepad.presenters.players import PlayerView
from scorepad.presenters.verdict import Verdict, is_past_turn, present_verdict
from yatzy.boxes import FACES
from yatzy.pad import Pad
from yatzy.rules import THROWS_PER_TURN


@dataclass(frozen=True, slots=True)
class Mending:
    """What else can be done with a filled box."""

    move: str
    """The query that opens the panel for moving it."""
    may_erase: bool
    about_erasing: str


@dataclass(frozen=True, slots=True)
class EntryView:
    player: PlayerView
    cell: str
    title: str
    note: str
    mending: Mending | None
    picks: Picks | None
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
    cell, count = (draft.player, draft.box), pad.rules.dice
    if pad.sheet(*cell).is_full:
        return None
    names = [player.name for player in players]
    box = pad.rules.box(draft.box) if draft.box else None
    turn, allowed = pad.entry(*cell) or pad.gap_for(*cell), pad.throws_allowed(*cell)
    usual = 1 if not box else turn.throws if turn else THROWS_PER_TURN
    throws = min(draft.throws or usual, allowed)
    write, is_mending = partial(pad.write, *cell, throws=throws), is_past_turn(pad, draft)
    dice, is_complete = digits(draft.dice), len(draft.dice) == count
    return EntryView(
        player=players[draft.player],
        cell=draft.cell,
        title=box_name(box) if box else _("Ask Hops"),
        note=_note(pad, names, draft),
        mending=_mending(pad, names, draft) if pad.entry(*cell) else None,
        picks=present_picks(pad, draft.player, box, write, is_mending=is_mending) if box else None,
        dice=dice,
        slots=[*dice, *[""] * (count - len(dice))],
        keys=[(face, dice if is_complete else f"{dice}{face}") for face in FACES],
        throws=throws,
        throw_choices=range(1, allowed + 1),
        asks_for_throws=pad.rules.saves_throws or not box,
        verdict=present_verdict(pad, names, draft, throws) if is_complete else None,
    )


def _note(pad: Pad, names: list[str], draft: Draft) -> str:
    if written := pad.entry(draft.player, draft.box):
        if written.is_joker:
            return _("It holds a joker of %(points)d now.") % {"points": written.points}
        return _("It holds %(points)d now.") % {"points": written.points}
    if pad.gap_for(draft.player, draft.box):
        return _("This takes the turn that was emptied.")
    if pad.left_early(draft.player):
        return _("%(name)s has left.") % {"name": names[draft.player]}
    if pad.entries and draft.player != pad.next_player:
        return _("It is %(name)s’s turn.") % {"name": names[pad.next_player]}
    return ""


def _mending(pad: Pad, names: list[str], draft: Draft) -> Mending:
    # On a forced sheet an entry can only go to someone else.
    to = (draft.player + pad.rules.forced) % pad.players
    may_move = pad.players > 1 or not pad.rules.forced
    move = Draft(draft.player, draft.box, to=(to, "")).query if may_move else ""
    if reason := pad.why_not_erased(draft.player, draft.box):
        return Mending(move, False, _(reason))
    lost = " ".join(effects(pad, pad.erase(draft.player, draft.box), names))
    return Mending(move, True, lost and _("If it is emptied: %(effects)s") % {"effects": lost})
