"""The scores that a box offers, each with what it would do to a bonus."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.utils.translation import gettext as _

from scorepad.forms import digits
from yatzy.boxes import FACES, Box
from yatzy.errors import IllegalMove
from yatzy.pad import Pad, Score
from yatzy.pad_scores import plain_scores
from yatzy.sheet import Sheet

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


def present_picks(
    pad: Pad, player: int, box: Box, write: Callable[[Score], Pad], *, is_mending: bool
) -> Picks:
    """`write` gives the pad with a score in that box. What it refuses is not offered."""
    rules, now, written = pad.rules, pad.sheets[player], pad.entry(player, box.key)
    yatzys = [(face,) * rules.dice for face in FACES] if rules.jokers else []
    scores: list[Score] = [*plain_scores(Sheet.of(rules), box), *yatzys]
    picks = Picks([], [])
    for score in scores:
        after = attempt(partial(write, score))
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
            extra = f"+{rules.extra_yatzy_bonus}" if sheet.extra_yatzys else ""
            points = f"{entry.points}{extra}"
            label = _("A Yatzy of %(face)d, for %(points)s") % {"face": score[0], "points": points}
            is_current = written is not None and entry == written and written.dice in ((), score)
            pick = Pick(digits(score), points, _signed(bonus * is_mending), is_current, label)
            picks.jokers.append(pick)
    return picks


def attempt(change: Callable[[], Pad]) -> Pad | None:
    try:
        return change()
    except IllegalMove:
        return None


def _signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else ""
