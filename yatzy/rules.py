"""The score sheets, as data. The engine, the bots, the solver and the site all read these."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

from yatzy.boxes import FACES, Anything, Box, Groups, Number, Pay, PlusDice, Straight, Sum
from yatzy.jokers import JokerRule
from yatzy.odds import scores_of
from yatzy.words import gettext_noop, pgettext_noop

THROWS_PER_TURN = 3


@dataclass(frozen=True, eq=False, repr=False)
class Rules:
    """Rules are equal when they play alike, whatever they are called.

    So whatever is cached by rules must not hold a name, or the rules' key.
    """

    key: str
    name: str
    dice: int
    boxes: tuple[Box, ...]
    bonus: int
    bonus_threshold: int
    forced: bool = False
    """The boxes are filled in sheet order."""
    saves_throws: bool = False
    """Throws that a turn leaves unused are added to later turns."""
    jokers: bool = False
    """All dice alike is a joker once the Yatzy box is filled."""
    extra_yatzy_bonus: int = 0
    """What a joker also pays, unless the Yatzy box was crossed out."""
    top_first: bool = False
    """The top boxes are filled in any order, and only then the bottom ones."""
    joker_rule: JokerRule = JokerRule.FORCED

    def __post_init__(self) -> None:
        """What can't change the play is dropped, so that equal rules lay out one table."""
        object.__setattr__(self, "top_first", self.top_first and not self.forced)
        joker_rule = self._plainest_joker_rule()
        object.__setattr__(self, "jokers", joker_rule is not None)
        object.__setattr__(self, "joker_rule", joker_rule or JokerRule.FORCED)
        if not self.jokers:
            object.__setattr__(self, "extra_yatzy_bonus", 0)

    def _plainest_joker_rule(self) -> JokerRule | None:
        if not self.jokers:
            return None
        if not self.top_before_bottom and self.joker_rule is not JokerRule.FREE:
            return self.joker_rule
        # From here on a joker closes no box, so it matters only by what it pays.
        boxes = self.joker_boxes
        yatzys = [(face,) * self.dice for face in FACES]
        fits_more = any(
            box.joker_score(dice) != box.score(dice) for box in boxes for dice in yatzys
        )
        if not fits_more and not (boxes and self.extra_yatzy_bonus):
            return None
        if self.top_before_bottom and not (fits_more and self.joker_rule is JokerRule.SCORED):
            return JokerRule.FORCED
        return self.joker_rule

    def __repr__(self) -> str:
        return f"<Rules {self.key}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rules):
            return NotImplemented
        # A move names its box by key, so the keys are part of how a sheet plays.
        return self is other or (
            self.fingerprint == other.fingerprint and self.box_index == other.box_index
        )

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    @cached_property
    def fingerprint(self) -> str:
        """Names the solved table. It is written in table files, so it must not change."""
        facts = (
            THROWS_PER_TURN,
            self.dice,
            [(box.needs, self.plainest_pay(box)) for box in self.boxes],
            (self.bonus, self.threshold_at_stake, self.extra_yatzy_bonus),
            (self.forced, self.saves_throws, self.jokers),
        )
        newer = {
            "alike": [index for index, box in enumerate(self.boxes) if _takes_alike(box)],
            "top_first": self.top_first,
            "joker": self.joker_rule is not JokerRule.FORCED and self.joker_rule.value,
        }
        in_use = [fact for fact in newer.items() if fact[1]]
        return hashlib.sha256(repr((*facts, *in_use)).encode()).hexdigest()

    def plainest_pay(self, box: Box) -> Pay:
        """One way to say what a box pays, where a pattern of all the dice leaves several."""
        match box.needs:
            case _ if isinstance(box.pays, int):
                return box.pays
            case Straight(self.dice, int(start)) if not self.jokers:
                return box.score(tuple(range(start, start + self.dice)))
            case _ if isinstance(box.pays, PlusDice):
                return box.pays
            case Straight(self.dice) | Anything():
                return Sum.MATCHED
            case Groups(sizes) if sum(sizes) == self.dice:
                return Sum.MATCHED
        return box.pays

    @property
    def alike(self) -> bool:
        """Some box takes groups that show the same number."""
        return any(map(_takes_alike, self.boxes))

    @property
    def top_before_bottom(self) -> bool:
        return self.forced or self.top_first

    @property
    def threshold_at_stake(self) -> int:
        """Without a bonus the threshold changes nothing, and counts as reached."""
        return self.bonus_threshold if self.bonus else 0

    @cached_property
    def box_index(self) -> dict[str, int]:
        return {box.key: index for index, box in enumerate(self.boxes)}

    def box(self, key: str) -> Box:
        return self.boxes[self.box_index[key]]

    @cached_property
    def yatzy_box(self) -> Box:
        """The box for all dice alike."""
        return next(box for box in self.boxes if box.needs == Groups((self.dice,)))

    @cached_property
    def highest_plain_score(self) -> int:
        """The best throw in every box, and the bonus."""
        return self.bonus + sum(max(scores_of(box, self.dice)) for box in self.boxes)

    @cached_property
    def highest_score(self) -> int:
        """With an extra Yatzy in every turn that can follow the first."""
        return self.highest_plain_score + sum(
            self.extra_yatzy_bonus
            + max(box.joker_score((face,) * self.dice) for face in FACES)
            - max(scores_of(box, self.dice))
            for box in self.joker_boxes
        )

    @property
    def joker_boxes(self) -> list[Box]:
        """Those that can be filled after the Yatzy box, on a sheet with jokers."""
        first = self.box_index[self.yatzy_box.key] if self.forced else 0
        later = (box for box in self.boxes[first:] if not (self.top_first and box.is_top))
        return [box for box in later if self.jokers and box != self.yatzy_box]


def _takes_alike(box: Box) -> bool:
    return isinstance(box.needs, Groups) and box.needs.alike and len(box.needs.sizes) > 1


_TOP = (
    Box("ones", gettext_noop("Ones"), Number(1)),
    Box("twos", gettext_noop("Twos"), Number(2)),
    Box("threes", gettext_noop("Threes"), Number(3)),
    Box("fours", gettext_noop("Fours"), Number(4)),
    Box("fives", gettext_noop("Fives"), Number(5)),
    Box("sixes", gettext_noop("Sixes"), Number(6)),
)
_ONE_PAIR = Box("one_pair", gettext_noop("One pair"), Groups((2,)))
_TWO_PAIRS = Box("two_pairs", gettext_noop("Two pairs"), Groups((2, 2)))
_THREE_OF_A_KIND = Box("three_of_a_kind", gettext_noop("Three of a kind"), Groups((3,)))
_FOUR_OF_A_KIND = Box("four_of_a_kind", gettext_noop("Four of a kind"), Groups((4,)))
_SMALL_STRAIGHT = Box("small_straight", gettext_noop("Small straight"), Straight(5, start=1), 15)
_LARGE_STRAIGHT = Box("large_straight", gettext_noop("Large straight"), Straight(5, start=2), 20)
# Translators: three and two on a five-dice sheet, such as "Hus" in Norwegian.
_FULL_HOUSE = Box("full_house", gettext_noop("Full house"), Groups((3, 2)))
_CHANCE = Box("chance", gettext_noop("Chance"), Anything())
_YATZY = Box("yatzy", gettext_noop("Yatzy"), Groups((5,)), 50)

CLASSIC = Rules(
    key="classic",
    name=gettext_noop("Classic"),
    dice=5,
    boxes=(
        *_TOP,
        replace(_THREE_OF_A_KIND, pays=Sum.ALL),
        replace(_FOUR_OF_A_KIND, pays=Sum.ALL),
        replace(_FULL_HOUSE, pays=25),
        replace(_SMALL_STRAIGHT, needs=Straight(4), pays=30),
        replace(_LARGE_STRAIGHT, needs=Straight(5), pays=40),
        _YATZY,
        _CHANCE,
    ),
    bonus=35,
    bonus_threshold=63,
    jokers=True,
    extra_yatzy_bonus=100,
)

SCANDINAVIAN = Rules(
    key="scandinavian",
    name=gettext_noop("Scandinavian"),
    dice=5,
    boxes=(
        *_TOP,
        _ONE_PAIR,
        _TWO_PAIRS,
        _THREE_OF_A_KIND,
        _FOUR_OF_A_KIND,
        _SMALL_STRAIGHT,
        _LARGE_STRAIGHT,
        _FULL_HOUSE,
        _CHANCE,
        _YATZY,
    ),
    bonus=50,
    bonus_threshold=63,
)

FORCED_CLASSIC = replace(
    CLASSIC,
    key="forced-classic",
    name=gettext_noop("Forced Classic"),
    bonus_threshold=42,
    forced=True,
)

FORCED_SCANDINAVIAN = replace(
    SCANDINAVIAN,
    key="forced-scandinavian",
    name=gettext_noop("Forced Scandinavian"),
    bonus_threshold=42,
    forced=True,
)

MAXI = Rules(
    key="maxi",
    name=gettext_noop("Maxi"),
    dice=6,
    boxes=(
        *_TOP,
        _ONE_PAIR,
        _TWO_PAIRS,
        Box("three_pairs", gettext_noop("Three pairs"), Groups((2, 2, 2))),
        _THREE_OF_A_KIND,
        _FOUR_OF_A_KIND,
        Box("five_of_a_kind", gettext_noop("Five of a kind"), Groups((5,))),
        _SMALL_STRAIGHT,
        _LARGE_STRAIGHT,
        Box("full_straight", gettext_noop("Full straight"), Straight(6, start=1), 21),
        # Translators: three and two on the Maxi sheet, such as "Hytte" in Norwegian.
        Box("full_house", pgettext_noop("Maxi", "Full house"), Groups((3, 2)), name_context="Maxi"),
        # Translators: three and three on the Maxi sheet, such as "Hus" in Norwegian.
        Box("castle", gettext_noop("Castle"), Groups((3, 3))),
        # Translators: four and two on the Maxi sheet.
        Box("tower", gettext_noop("Tower"), Groups((4, 2))),
        _CHANCE,
        Box("maxi_yatzy", gettext_noop("Maxi Yatzy"), Groups((6,)), 100),
    ),
    bonus=100,
    bonus_threshold=84,
    saves_throws=True,
)

RULES = {
    rules.key: rules for rules in (CLASSIC, SCANDINAVIAN, FORCED_CLASSIC, FORCED_SCANDINAVIAN, MAXI)
}
