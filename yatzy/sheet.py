"""One player's score sheet."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from yatzy.boxes import FACES, Box, Dice, Number
from yatzy.errors import IllegalMove
from yatzy.jokers import JokerRule, joker_rights
from yatzy.odds import scores_of
from yatzy.rules import Rules
from yatzy.words import gettext_noop


@dataclass(frozen=True, slots=True)
class Sheet:
    rules: Rules
    points: tuple[int | None, ...]
    """By box, in sheet order. None is an open box."""
    extra_yatzys: int = 0

    @classmethod
    def of(
        cls, rules: Rules, filled: Mapping[str, int] | None = None, extra_yatzys: int = 0
    ) -> Self:
        filled = filled or {}
        return cls(rules, tuple(filled.get(box.key) for box in rules.boxes), extra_yatzys)

    def __getitem__(self, key: str) -> int | None:
        return self.points[self.rules.box_index[key]]

    @property
    def filled(self) -> dict[str, int]:
        return {box.key: points for box, points in self._rows() if points is not None}

    @property
    def open_boxes(self) -> tuple[Box, ...]:
        return tuple(box for box, points in self._rows() if points is None)

    @property
    def next_boxes(self) -> tuple[Box, ...]:
        """Those that the next turn may be played for."""
        boxes = self.open_boxes
        if self.rules.top_first:
            return tuple(box for box in boxes if box.is_top) or boxes
        return boxes[:1] if self.rules.forced else boxes

    @property
    def is_in_order(self) -> bool:
        """Whether its boxes could have been filled in an order that the rules allow."""
        if self.rules.forced:
            return None not in self.points[: self.turns_played]
        has_bottom = any(not self.rules.box(key).is_top for key in self.filled)
        return not (self.rules.top_first and has_bottom and self._open_faces_sum())

    @property
    def order_rule(self) -> str:
        """Why a box must wait, on a sheet with an order."""
        if self.rules.top_first:
            return gettext_noop("On this sheet the top boxes are filled first.")
        return gettext_noop("On this sheet the boxes are filled in order.")

    @property
    def turns_played(self) -> int:
        return len(self.points) - self.points.count(None)

    @property
    def is_full(self) -> bool:
        return None not in self.points

    @property
    def top_sum(self) -> int:
        return sum(points for box, points in self._rows() if points and box.is_top)

    @property
    def bonus(self) -> int:
        return self.rules.bonus if self.top_sum >= self.rules.bonus_threshold else 0

    @property
    def bonus_in_reach(self) -> bool:
        """True also when the bonus is already won."""
        best_case = self.top_sum + self._open_faces_sum() * self.rules.dice
        return best_case >= self.rules.bonus_threshold

    @property
    def bonus_pace(self) -> int:
        """Points ahead of an even share of the threshold in each filled top box."""
        filled_faces = sum(FACES) - self._open_faces_sum()
        return self.top_sum - round(self.rules.bonus_threshold * filled_faces / sum(FACES))

    @property
    def extra_yatzy_points(self) -> int:
        return self.extra_yatzys * self.rules.extra_yatzy_bonus

    @property
    def total(self) -> int:
        return sum(filter(None, self.points)) + self.bonus + self.extra_yatzy_points

    @property
    def jokers(self) -> list[Dice]:
        """The throws that would be a joker now."""
        return list(filter(self.is_joker, ((face,) * self.rules.dice for face in FACES)))

    def is_joker(self, dice: Dice) -> bool:
        rules = self.rules
        if not rules.jokers or len(set(dice)) != 1:
            return False
        points = self[rules.yatzy_box.key]
        return bool(points) if rules.joker_rule is JokerRule.SCORED else points is not None

    def earns_extra_yatzy(self, dice: Dice) -> bool:
        return self.is_joker(dice) and bool(self[self.rules.yatzy_box.key])

    def options(self, dice: Dice) -> dict[str, int]:
        """The boxes that these dice may go in, with the points that each box would get."""
        boxes = self.next_boxes
        if not self.is_joker(dice):
            return {box.key: box.score(dice) for box in boxes}
        wanted = Number(dice[0])
        own_top = next((box for box in boxes if box.is_top and box.needs == wanted), None)
        rights = joker_rights(
            self.rules.joker_rule,
            own_top_open=own_top is not None,
            bottom_open=any(not box.is_top for box in boxes),
        )
        return {
            box.key: box.joker_score(dice) if rights.fits_any else box.score(dice)
            for box in boxes
            if box is own_top or (rights.other_tops if box.is_top else rights.bottom)
        }

    def possible_scores(self, box: Box) -> set[int]:
        """What a filled box can hold, given the boxes that a joker would have needed."""
        jokers = self.jokers if box in self.rules.joker_boxes else []
        top_filled = (dice for dice in jokers if self.points[dice[0] - 1] is not None)
        return {*scores_of(box, self.rules.dice), *map(box.joker_score, top_filled)}

    def fill(self, key: str, dice: Dice) -> Self:
        options = self.options(dice)
        if key not in options:
            raise IllegalMove(self._why_closed(key))
        index = self.rules.box_index[key]
        points = (*self.points[:index], options[key], *self.points[index + 1 :])
        return type(self)(self.rules, points, self.extra_yatzys + self.earns_extra_yatzy(dice))

    def _why_closed(self, key: str) -> str:
        if key not in self.rules.box_index:
            return gettext_noop("This sheet has no such box.")
        if self[key] is not None:
            return gettext_noop("That box is already filled.")
        if self.rules.box(key) not in self.next_boxes:
            return self.order_rule
        return gettext_noop(
            "A joker goes in its own top box if that is open, and otherwise in a bottom box."
        )

    def _rows(self) -> "zip[tuple[Box, int | None]]":
        return zip(self.rules.boxes, self.points, strict=True)

    def _open_faces_sum(self) -> int:
        return sum(box.needs.face for box in self.open_boxes if isinstance(box.needs, Number))
