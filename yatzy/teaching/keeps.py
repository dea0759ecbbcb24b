"""What a keep is going for.

Perfect play is followed to the end of the turn. The boxes where the turn then gains most are what
the keep is for, provided that the kept dice really serve them.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from math import ceil

import numpy as np
from numpy.typing import NDArray

from yatzy.boxes import Anything, Box, Groups, Number
from yatzy.position import Keep, Position
from yatzy.rules import THROWS_PER_TURN
from yatzy.solver.arrays import Floats
from yatzy.teaching import bonus
from yatzy.teaching.endings import Endings
from yatzy.teaching.goals import Collect, Goal, Make, Raise, prospect, worth_by_roll

# A keep serves a goal if it does nearly as well for it as any keep of these dice.
_SERVES = 0.8
_SERVES_POINTS = 0.97
# A second aim is named if it brings at least this share of what the first does.
_WORTH_NAMING = 0.25
# Gains are counted from the value that this share of the endings fall short of.
_POOR_SHARE = 0.1
# A box counts as the fallback if at least this share of the turns end in it.
_USUAL_FALLBACK = 0.2
_NOISE = 1e-9


@dataclass(frozen=True, slots=True)
class Aim:
    goal: Goal
    box: Box
    prospect: float
    """A chance, or for `Raise` the mean points, if all the throws left are spent on it."""
    wins_bonus: bool = False


@dataclass(frozen=True, slots=True)
class KeepReason:
    aims: tuple[Aim, ...]
    """One or two, the one that matters most first."""
    is_hedged: bool
    """Some of the kept dice are there only for the second aim."""
    safe: Box | None
    """A bottom box that the kept dice make already, and that the turn often ends in."""
    passed_over: int | None
    """A number that is thrown again, though more dice show it than show any kept number."""


def explain_keep(position: Position, keep: Keep, endings: Endings) -> KeepReason:
    gains = _gains(endings)
    aims = list(_aims(position, keep))
    # An aim that the keep has ruled out is named only if it has ruled out them all.
    aims = [aim for aim in aims if aim.prospect] or aims
    gain = {aim: gains[_reaches(position, aim, endings)].sum() for aim in aims}
    ranked = sorted(gain, key=lambda aim: -gain[aim])
    served = [
        aim
        for aim in ranked
        if gain[aim] >= _WORTH_NAMING * gain[ranked[0]] and _serves(position, keep, aim)
    ]
    first, *others = served or ranked[:1] or [_more_points(position, keep, endings)]
    used = [aim for aim in ranked if gain[aim] > 0 and aim != first]
    hedges = _for_spare_dice(position, keep, first, used)
    second = [aim for aim in hedges or others if _adds_to(first, aim)][:1]
    safe = _safe_box(position, keep, endings)
    return KeepReason((first, *second), bool(hedges and second), safe, _passed_over(position, keep))


def _reaches(position: Position, aim: Aim, endings: Endings) -> NDArray[np.bool_]:
    rules = position.sheet.rules
    reached = worth_by_roll(aim.goal, rules.dice)[endings.roll] > 0
    is_joker = position.sheet[aim.box.key] is not None
    return reached if is_joker else reached & (endings.box == rules.box_index[aim.box.key])


def _serves(position: Position, keep: Keep, aim: Aim) -> bool:
    own = _fitness(position, keep, aim)
    if keep.faces and own <= _fitness(position, Keep(()), aim):
        return False
    best = max(_fitness(position, other, aim) for other in position.keeps())
    return own >= best * (_SERVES_POINTS if isinstance(aim.goal, Raise) else _SERVES)


def _for_spare_dice(position: Position, keep: Keep, first: Aim, aims: list[Aim]) -> list[Aim]:
    """If some kept dice only hinder the first aim: the aims that they are kept for."""
    smaller = [Keep(faces) for faces in combinations(keep.faces, max(len(keep.faces) - 1, 0))]
    leaner = max(smaller, key=lambda other: _fitness(position, other, first))

    def helped(aim: Aim) -> float:
        return _fitness(position, keep, aim) - _fitness(position, leaner, aim)

    return [aim for aim in aims if helped(aim) > _NOISE] if helped(first) < -_NOISE else []


def _fitness(position: Position, keep: Keep, aim: Aim) -> float:
    # With many saved throws any keep reaches anything, so keeps are told apart over a few.
    throws = min(position.rolls_left, THROWS_PER_TURN - 1)
    return prospect(aim.goal, kept=keep.faces, dice=position.sheet.rules.dice, throws=throws)


def _more_points(position: Position, keep: Keep, endings: Endings) -> Aim:
    """For kept dice that make every open box already."""
    box = position.sheet.rules.boxes[np.bincount(endings.box, endings.chance).argmax()]
    return Aim(Raise(box), box, _prospect(position, keep, Raise(box)))


def _passed_over(position: Position, keep: Keep) -> int | None:
    if len(set(keep.faces)) != 1:
        return None
    face, count = Counter(sorted(position.dice, reverse=True)).most_common(1)[0]
    return face if face not in keep.faces and count > len(keep.faces) else None


def _gains(endings: Endings) -> Floats:
    order = np.argsort(endings.value)
    poor = endings.value[order][np.searchsorted(endings.chance[order].cumsum(), _POOR_SHARE)]
    # The added point lets likelihood decide where all endings are worth the same.
    gains: Floats = endings.chance * (np.maximum(endings.value - poor, 0) + 1)
    return gains


def _aims(position: Position, keep: Keep) -> Iterator[Aim]:
    """For each box that this turn may end in, what the keep could still do for it."""
    sheet = position.sheet
    for box in sheet.next_boxes:
        if isinstance(box.needs, Number):
            yield _top_aim(position, keep, box, box.needs.face)
        elif goal := _bottom_goal(position, keep, box):
            yield Aim(goal, box, _prospect(position, keep, goal))
    if _gains_by_a_joker(position, keep):
        goal = Make(sheet.rules.yatzy_box)
        yield Aim(goal, goal.box, _prospect(position, keep, goal))


def _gains_by_a_joker(position: Position, keep: Keep) -> bool:
    """By the points for an extra Yatzy, or by a box that pays a joker in full."""
    sheet = position.sheet
    unmade = [box for box in sheet.next_boxes if box.needs.match(keep.faces) is None]
    return any(
        (sheet.rules.extra_yatzy_bonus and sheet.earns_extra_yatzy(dice))
        or any(box.joker_score(dice) > box.score(dice) for box in unmade)
        for dice in sheet.jokers
    )


def _top_aim(position: Position, keep: Keep, box: Box, face: int) -> Aim:
    sheet, held = position.sheet, keep.faces.count(face)
    count = max(held + 1, min(bonus.even_share(sheet.rules), held + position.rolls_left + 1))
    needed = ceil(bonus.missing(sheet) / face)
    is_last_hope = sum(other.is_top for other in sheet.open_boxes) == 1
    if bonus.is_at_stake(sheet) and held < needed and (needed <= count or is_last_hope):
        count = needed
    goal = Collect(face, count)
    return Aim(goal, box, _prospect(position, keep, goal), wins_bonus=count == needed)


def _bottom_goal(position: Position, keep: Keep, box: Box) -> Goal | None:
    is_made = box.needs.match(keep.faces) is not None
    if isinstance(box.pays, int):
        return None if is_made else Make(box)
    if is_made:
        return Raise(box) if box.pays_all_dice or isinstance(box.needs, Anything) else None
    if box.needs == Groups((2,)):
        # Some pair nearly always comes. What matters is which.
        return Collect(keep.faces[0], 2) if len(keep.faces) == 1 else Raise(box)
    return Make(box)


def _prospect(position: Position, keep: Keep, goal: Goal) -> float:
    dice = position.sheet.rules.dice
    found = prospect(goal, kept=keep.faces, dice=dice, throws=position.rolls_left)
    # No aim is certain, but over many saved throws the arithmetic rounds its chance up to 1.
    return found if isinstance(goal, Raise) else min(found, 1 - _NOISE)


def _adds_to(first: Aim, second: Aim) -> bool:
    if isinstance(first.goal, Raise) or isinstance(second.goal, Raise):
        return False
    if isinstance(first.goal, Collect) and isinstance(second.goal, Collect):
        return first.goal.face != second.goal.face
    # "A fourth 6" and "Four of a kind" would say one thing twice.
    return len({_alike(first.goal), _alike(second.goal)}) > 1


def _alike(goal: Make | Collect) -> object:
    return Groups((goal.count,)) if isinstance(goal, Collect) else goal.box.needs


def _safe_box(position: Position, keep: Keep, endings: Endings) -> Box | None:
    boxes = position.sheet.rules.boxes
    shares = np.bincount(endings.box, endings.chance, len(boxes))
    made = [
        (share, box)
        for share, box in zip(shares, boxes, strict=True)
        if share >= _USUAL_FALLBACK and not box.is_top and not isinstance(box.needs, Anything)
        if box.needs.match(keep.faces)
    ]
    return max(made, key=lambda pair: pair[0])[1] if made else None
