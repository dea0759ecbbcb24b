"""The panels over a pad: one in which an entry is made, and one in which it is moved."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from coach.wording import reason_for
from core.refusals import in_words
from core.sheets import box_name
from core.solving import Outlook, outlook
from scorepad.forms import Draft, digits
from scorepad.presenters.commentary import effects
from scorepad.presenters.sheet import PadPlayer
from yatzy.boxes import FACES, Box
from yatzy.errors import IllegalMove
from yatzy.pad import Entry, Pad, Score
from yatzy.pad_scores import plain_scores
from yatzy.position import Fill, Keep, Position
from yatzy.rules import THROWS_PER_TURN
from yatzy.sheet import Sheet
from yatzy.solver import advise

_MOST_LARGE_PICKS = 8


@dataclass(frozen=True, slots=True)
class Pick:
    value: str
    """The points, or a joker's dice."""
    points: str
    bonus: str
    """What it adds in bonuses or takes away, with its sign."""
    is_current: bool
    label: str = ""


@dataclass(frozen=True, slots=True)
class Picks:
    plain: list[Pick]
    jokers: list[Pick]

    @property
    def are_many(self) -> bool:
        return len(self.plain) > _MOST_LARGE_PICKS

    @property
    def change_a_bonus(self) -> bool:
        return any(pick.bonus for pick in self.plain + self.jokers)


def _picks(
    pad: Pad, player: int, box: Box, write: Callable[[Score], Pad], *, is_mending: bool
) -> Picks:
    """`write` gives the pad with a score in that box. What it refuses is not offered."""
    rules, now, written = pad.rules, pad.sheets[player], pad.entry(player, box.key)
    yatzys = [(face,) * rules.dice for face in FACES] if rules.jokers else []
    scores: list[Score] = [*plain_scores(Sheet.of(rules), box), *yatzys]
    picks = Picks([], [])
    for score in scores:
        after = _attempt(partial(write, score))
        entry = after and after.entry(player, box.key)
        if not after or not entry or entry.is_joker == isinstance(score, int):
            continue
        sheet = after.sheets[player]
        bonus = sheet.bonus - now.bonus
        if isinstance(score, int):
            bonus += sheet.extra_yatzy_points - now.extra_yatzy_points
            pick = Pick(str(score), str(score), _signed(bonus * is_mending), entry == written)
            picks.plain.append(pick)
        else:
            extra = f"+{rules.extra_yatzy_bonus}" if sheet.extra_yatzy_points else ""
            points = f"{entry.points}{extra}"
            label = _("A Yatzy of %(face)d, for %(points)s") % {"face": score[0], "points": points}
            is_current = written is not None and entry == written and written.dice in ((), score)
            pick = Pick(digits(score), points, _signed(bonus * is_mending), is_current, label)
            picks.jokers.append(pick)
    return picks


def _attempt(change: Callable[[], Pad]) -> Pad | None:
    try:
        return change()
    except IllegalMove:
        return None


def _signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else ""


@dataclass(frozen=True, slots=True)
class BoxScore:
    cell: str
    name: str
    points: int
    is_best: bool


@dataclass(frozen=True, slots=True)
class ScoredDice:
    """What dice that were tapped in would score, and what Hops would do with them."""

    chosen: BoxScore | None
    """The box that was tapped if these dice may go there, or else the one that Hops would fill."""
    problem: str
    effects: str = ""
    """What a correction would do to the bonuses."""
    advice: str = ""
    others: Sequence[BoxScore] = ()
    """Best first."""
    throw_again: str = ""
    """The query for the next throw, with the dice that Hops would keep already in."""
    why_no_advice: str = ""
    """If the rules are not solved. The boxes are then in order of points."""


def _scored_dice(pad: Pad, names: list[str], draft: Draft, throws: int) -> ScoredDice:
    position = pad.position(draft.player, draft.dice, throws, draft.box)
    scores, problem = position.sheet.options(draft.dice), _problem(position, draft.box)

    def option(box: str, is_best: bool = False) -> BoxScore:
        return BoxScore(f"{draft.player}:{box}", box_name(pad.rules.box(box)), scores[box], is_best)

    chosen = option(draft.box) if draft.box in scores else None
    if _is_past_turn(pad, draft):  # There is nothing left to advise.
        after = pad.write(draft.player, draft.box, draft.dice, throws) if chosen else pad
        return ScoredDice(chosen, problem, " ".join(effects(pad, after, names)))

    if (found := outlook(pad.rules)) is not Outlook.SOLVED:
        by_points = [option(box) for box in sorted(scores, key=lambda box: -scores[box])]
        others = [other for other in by_points if other != chosen]
        why = (
            _("These rules are too large for Hops to work out, so he has no advice.")
            if found is Outlook.TOO_LARGE
            else _("Hops hasn’t worked out these rules yet. Ask him again in a little while.")
        )
        return ScoredDice(chosen, problem, others=others, why_no_advice=why)

    choices = [move.choice for move in advise(position).moves]
    best, throw_again = choices[0], ""
    if isinstance(best, Keep):
        throw_again = replace(draft, dice=best.faces, throws=throws + 1).query
    elif chosen is None:
        chosen = option(best.box)
    options = (option(choice.box, choice is best) for choice in choices if isinstance(choice, Fill))
    others = [other for other in options if not chosen or other.cell != chosen.cell]
    return ScoredDice(chosen, problem, "", reason_for(position, best), others, throw_again)


def _is_past_turn(pad: Pad, draft: Draft) -> bool:
    cell = draft.player, draft.box
    return bool(draft.box and (pad.entry(*cell) or pad.gap_for(*cell)))


def _problem(position: Position, box: str) -> str:
    try:
        if box:
            position.sheet.fill(box, position.dice)
    except IllegalMove as error:
        return in_words(error)
    return ""


@dataclass(frozen=True, slots=True)
class Mending:
    """What else can be done with a filled box."""

    move: str
    """The query that opens the panel for moving it."""
    may_erase: bool
    about_erasing: str


def present_entry(pad: Pad, players: list[PadPlayer], draft: Draft) -> dict[str, Any] | None:
    cell, count = (draft.player, draft.box), pad.rules.dice
    if pad.sheet(*cell).is_full:
        return None
    names = [player.name for player in players]
    box = pad.rules.box(draft.box) if draft.box else None
    turn, allowed = pad.entry(*cell) or pad.gap_for(*cell), pad.throws_allowed(*cell)
    usual = 1 if not box else turn.throws if turn else THROWS_PER_TURN
    throws = min(draft.throws or usual, allowed)
    write, is_mending = partial(pad.write, *cell, throws=throws), _is_past_turn(pad, draft)
    dice, is_complete = digits(draft.dice), len(draft.dice) == count
    return {
        "player": players[draft.player],
        "cell": draft.cell,
        "title": box_name(box) if box else _("Ask Hops"),
        "note": _note(pad, names, draft),
        "mending": _mending(pad, names, draft) if pad.entry(*cell) else None,
        "picks": _picks(pad, draft.player, box, write, is_mending=is_mending) if box else None,
        "dice": dice,
        "slots": [*dice, *[""] * (count - len(dice))],
        # Each face, and the dice after a tap on it.
        "keys": [(face, dice if is_complete else f"{dice}{face}") for face in FACES],
        "throws": throws,
        "throw_choices": range(1, allowed + 1),
        # Otherwise they matter only to Hops, once the dice are in.
        "asks_for_throws": pad.rules.saves_throws or not box,
        "scored": _scored_dice(pad, names, draft, throws) if is_complete else None,
    }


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


@dataclass(frozen=True, slots=True)
class Target:
    cell: str
    name: str
    points: str
    note: str
    query: str
    """Leads on to the box's scores, if the entry's own does not fit there."""


def present_move(pad: Pad, players: list[PadPlayer], draft: Draft) -> dict[str, Any] | None:
    entry = pad.entry(draft.player, draft.box)
    if entry is None or draft.to is None:
        return None
    (to_player, to_box), names = draft.to, [player.name for player in players]
    targets, picks = [], None
    if to_box:
        box = pad.rules.box(to_box)
        write = partial(pad.move, entry.player, entry.box, to_player, to_box)
        picks = _picks(pad, to_player, box, write, is_mending=True)
        note = _("What does %(name)s score in %(box)s?")
        note %= {"name": names[to_player], "box": box_name(box)}
    else:
        boxes = (_target(pad, names, entry, to_player, box) for box in pad.rules.boxes)
        targets = [target for target in boxes if target]
        note = _("Where does it belong?") if targets else _("It fits no box on this sheet.")
    values = {"points": entry.points, "box": box_name(pad.rules.box(entry.box))}
    return {
        "player": players[entry.player],
        "cell": draft.cell,
        "title": _("Move %(points)d from %(box)s") % values,
        "note": note,
        "to": f"{to_player}:{to_box}",
        "to_player": players[to_player],
        "sheets": [(player, _query(entry, index)) for index, player in enumerate(players)],
        "targets": targets,
        "picks": picks,
    }


def _target(pad: Pad, names: list[str], entry: Entry, player: int, box: Box) -> Target | None:
    move = partial(pad.move, entry.player, entry.box, player, box.key)
    cell, held = f"{player}:{box.key}", pad.sheets[player][box.key]
    notes = [] if held is None else [_("Swaps with %(points)d.") % {"points": held}]
    if after := _attempt(move):
        note = " ".join(notes + effects(pad, after, names))
        return Target(cell, box_name(box), str(after.sheets[player][box.key]), note, "")
    if _attempt(partial(move, min(plain_scores(Sheet.of(pad.rules), box)))):
        return Target(cell, box_name(box), "…", " ".join(notes), _query(entry, player, box.key))
    return None


def _query(entry: Entry, to_player: int, to_box: str = "") -> str:
    return Draft(entry.player, entry.box, to=(to_player, to_box)).query
