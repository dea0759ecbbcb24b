"""What dice that were tapped in would score, and what Hops would do with them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from coach.wording import reason_for
from core.refusals import in_words
from games.wording import box_name
from scorepad.forms import Draft
from scorepad.presenters.effects import effects
from yatzy.errors import IllegalMove
from yatzy.pad import Pad
from yatzy.position import Fill, Keep, Position
from yatzy.solver import advise


@dataclass(frozen=True, slots=True)
class Option:
    cell: str
    name: str
    points: int
    is_best: bool


@dataclass(frozen=True, slots=True)
class Verdict:
    chosen: Option | None
    """The box that was tapped if these dice may go there, or else the one that Hops would fill."""
    problem: str
    effects: str = ""
    """What a correction would do to the bonuses."""
    advice: str = ""
    others: Sequence[Option] = ()
    """Best first."""
    throw_again: str = ""
    """The query for the next throw, with the dice that Hops would keep already in."""


def present_verdict(pad: Pad, names: list[str], draft: Draft, throws: int) -> Verdict:
    position = pad.position(draft.player, draft.dice, throws, draft.box)
    scores, problem = position.sheet.options(draft.dice), _problem(position, draft.box)

    def option(box: str, is_best: bool = False) -> Option:
        return Option(f"{draft.player}:{box}", box_name(pad.rules.box(box)), scores[box], is_best)

    chosen = option(draft.box) if draft.box in scores else None
    if is_past_turn(pad, draft):  # There is nothing left to advise.
        after = pad.write(draft.player, draft.box, draft.dice, throws) if chosen else pad
        return Verdict(chosen, problem, " ".join(effects(pad, after, names)))

    choices = [move.choice for move in advise(position).moves]
    best, throw_again = choices[0], ""
    if isinstance(best, Keep):
        throw_again = replace(draft, dice=best.faces, throws=throws + 1).query
    elif chosen is None:
        chosen = option(best.box)
    options = (option(choice.box, choice is best) for choice in choices if isinstance(choice, Fill))
    others = [other for other in options if not chosen or other.cell != chosen.cell]
    return Verdict(chosen, problem, "", reason_for(position, best), others, throw_again)


def is_past_turn(pad: Pad, draft: Draft) -> bool:
    cell = draft.player, draft.box
    return bool(draft.box and (pad.entry(*cell) or pad.gap_for(*cell)))


def _problem(position: Position, box: str) -> str:
    try:
        if box:
            position.sheet.fill(box, position.dice)
    except IllegalMove as error:
        return in_words(error)
    return ""
