"""What dice that were tapped in would score, and what Hops would do with them."""

from dataclasses import dataclass
from urllib.parse import urlencode

from coach.wording import reason_for
from games.refusals import in_words
from games.wording import box_name
from scorepad.forms import Draft
from yatzy.boxes import Dice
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
    advice: str
    others: list[Option]
    """Best first."""
    throw_again: str
    """The query for the next throw, with the dice that Hops would keep already in."""


def present_verdict(pad: Pad, draft: Draft, throws: int) -> Verdict:
    position = pad.position(draft.player, draft.dice, throws, draft.box)
    scores, problem = position.sheet.options(draft.dice), _problem(position, draft.box)

    def option(box: str, is_best: bool = False) -> Option:
        return Option(f"{draft.player}:{box}", box_name(pad.rules.box(box)), scores[box], is_best)

    chosen = option(draft.box) if draft.box in scores else None
    if pad.entry(draft.player, draft.box):  # That turn is over, so there is nothing to advise.
        return Verdict(chosen, problem, "", [], "")

    choices = [move.choice for move in advise(position).moves]
    best, throw_again = choices[0], ""
    if isinstance(best, Keep):
        cell = f"{draft.player}:{draft.box}"
        throw_again = urlencode({"cell": cell, "dice": digits(best.faces), "throws": throws + 1})
    elif chosen is None:
        chosen = option(best.box)
    options = (option(choice.box, choice is best) for choice in choices if isinstance(choice, Fill))
    others = [other for other in options if not chosen or other.cell != chosen.cell]
    return Verdict(chosen, problem, reason_for(position, best), others, throw_again)


def digits(dice: Dice) -> str:
    return "".join(map(str, dice))


def _problem(position: Position, box: str) -> str:
    try:
        if box:
            position.sheet.fill(box, position.dice)
    except IllegalMove as error:
        return in_words(error)
    return ""
